// Wood as a solid texture. Points are given in a log whose pith is the z axis. Growth rings are cylinders
// round that axis, warped by noise. FINE adds the detail that a draft's pixels are too large for.
uniform sampler3D noiseCube;
uniform sampler2D ringStrip;  // from the pith outward: latewood, slow bands of colour, and where pores open

const float RINGS_IN_STRIP = 128.0;
const float NOISE_SIDE = 64.0;

// `Wood` in models/geometry/species.py explains the fields.
struct Wood {
    vec3 early;
    vec3 late;
    float rings;
    float pores;
    float rays;
    float streaks;
    float firstRing;  // where in the ring strip this log starts, from 0 to 1
};

// Four independent smooth noises of deviation 1. They repeat when `place` changes by 1.
vec4 tilingNoise(vec3 place) {
    return textureLod(noiseCube, place, 0.0) * 8.0 - 4.0;
}

// The same at given frequencies across and along the grain.
vec4 grainNoise(vec3 point, float across, float along) {
    return tilingNoise(point * vec3(across, across, along) * (3.0 / NOISE_SIDE));
}

// 1 on a face that is cut across the log, and 0 on one that is cut along it.
float endGrainAt(vec3 normal) {
    return smoothstep(0.55, 0.95, abs(normal.z));
}

// The albedo, and in alpha how open the pores are. `normal` is the face's, within the log.
// No detail is finer than `finest` pixels.
vec4 woodColour(vec3 point, vec3 normal, Wood wood, float finest) {
    float pixel = finest * max(length(dFdx(point.xy)), length(dFdy(point.xy)));
    vec4 broad = grainNoise(point, 0.5, 0.13);
    vec4 fine = grainNoise(point, 11.0, 0.55) * (1.0 - smoothstep(0.07, 0.22, pixel));
#ifdef FINE
    vec4 medium = grainNoise(point, 2.4, 0.35);
    float sharpness = 1.0 - smoothstep(0.025, 0.07, pixel);
    vec4 hair = grainNoise(point, 34.0, 1.9) * sharpness;
#else
    vec4 medium = vec4(0.0);
    vec4 hair = vec4(0.0);
#endif
    vec2 section = point.xy + 0.085 * broad.xy + 0.016 * medium.xy;
    float radius = length(section) + 0.007 * fine.x + 0.004 * hair.x;
    vec2 inStrip = vec2(radius * wood.rings / RINGS_IN_STRIP + wood.firstRing, 0.5);
    vec3 ring = texture(ringStrip, inStrip, log2(finest)).rgb;
    // A face that runs along one ring would spread it into a dark patch, whose ragged edge looks like a shadow's.
    float alongRing = smoothstep(0.9, 0.995, abs(dot(normal.xy, section)) / radius);
    ring.r = mix(ring.r, 0.2 + 0.5 * ring.r * ring.r * ring.r, alongRing);

    float streak = 0.06 * broad.z + 0.075 * medium.z + 0.24 * (ring.g - 0.5);
    float lateness = 0.1 + 1.15 * ring.r * (0.8 + 0.14 * medium.w) + 0.085 * fine.y + 0.07 * hair.y;
    lateness = clamp(lateness + wood.streaks * streak, -0.3, 1.5);
    // This parabola follows a geometric blend, which can overshoot without going negative, and needs no pow().
    vec3 change = wood.late - wood.early;
    vec3 bend = change * change / (wood.late + wood.early);
    vec3 albedo = wood.early + lateness * (change + (lateness - 1.0) * bend);

    float pore = 0.1;
#ifdef FINE
    float opening = smoothstep(0.7, 2.1, grainNoise(point, 62.0, 5.0).x + ring.b - 0.4);
    pore = mix(opening, pore, smoothstep(0.014, 0.045, pixel));
    // Medullary rays are flecks that radiate from the pith: dark on a side, and pale on an end.
    vec3 polar = vec3(atan(section.y, section.x) * 78.0, radius * 1.6, point.z * 7.0);
    float fleck = smoothstep(0.9, 1.8, grainNoise(polar, 1.0, 1.0).w);
    albedo *= 1.0 + fleck * sharpness * wood.rays * mix(-0.22, 0.2, endGrainAt(normal));
#endif
    pore *= wood.pores;
    return vec4(albedo * mix(vec3(1.0), vec3(0.42, 0.35, 0.30), pore), pore);
}
