// Solid wood. A point is given in its log, whose heart is the z axis.
// A species is four columns: early colour and rings a voxel; late colour and pores;
// rays, streaks, roughness and end grain; the log's seed.
uniform sampler3D noiseCube;
uniform sampler2D ringStrip;  // latewood, slow bands of colour, and the porous start of each ring

const float RINGS_IN_STRIP = 128.0;

// Four smooth noises of deviation 1, drawn out along the grain.
vec4 noise(vec3 point, float across, float along) {
    return textureLod(noiseCube, point * vec3(across, across, along) * (3.0 / 64.0), 0.0) * 8.0 - 4.0;
}

// The colour, and in alpha how open the pores are. `endGrain` is 1 on a face cut across the log.
vec4 timber(vec3 point, mat4 species, float endGrain) {
    float pixel = max(length(dFdx(point.xy)), length(dFdy(point.xy)));
    vec4 broad = noise(point, 0.5, 0.13);
    vec4 fine = noise(point, 11.0, 0.55) * (1.0 - smoothstep(0.07, 0.22, pixel));
#ifdef FINE
    vec4 medium = noise(point, 2.4, 0.35);
    float sharp = 1.0 - smoothstep(0.025, 0.07, pixel);
    vec4 hair = noise(point, 34.0, 1.9) * sharp;
#else
    vec4 medium = vec4(0.0), hair = vec4(0.0);
#endif
    vec2 section = point.xy + 0.085 * broad.xy + 0.016 * medium.xy;
    float radius = length(section) + 0.007 * fine.x + 0.004 * hair.x;
    vec3 ring = texture(ringStrip, vec2(radius * species[0].w / RINGS_IN_STRIP + species[3].x, 0.5)).rgb;

    float streak = 0.06 * broad.z + 0.075 * medium.z + 0.24 * (ring.g - 0.5);
    float late = 0.1 + 1.15 * ring.r * (0.8 + 0.14 * medium.w) + 0.085 * fine.y + 0.07 * hair.y;
    late = clamp(late + species[2].y * streak, -0.3, 1.5);
    vec3 colour = species[0].rgb * pow(species[1].rgb / species[0].rgb, vec3(late));

    float pore = 0.1;
#ifdef FINE
    float opening = smoothstep(0.7, 2.1, noise(point, 62.0, 5.0).x + ring.b - 0.4);
    pore = mix(opening, pore, smoothstep(0.014, 0.045, pixel));
    float fleck = noise(vec3(atan(section.y, section.x) * 78.0, radius * 1.6, point.z * 7.0), 1.0, 1.0).w;
    colour *= 1.0 + smoothstep(0.9, 1.8, fleck) * sharp * species[2].x * mix(-0.22, 0.2, endGrain);
#endif
    pore *= species[1].w;
    colour *= mix(vec3(1.0), vec3(0.42, 0.35, 0.30), pore);
    colour *= mix(vec3(1.0), vec3(0.70, 0.63, 0.56), endGrain * species[2].w);
    return vec4(colour, pore);
}
