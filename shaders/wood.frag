// Shades a wooden part: its grain, its stamped number and its satin finish.
#include "occlusion.glsl"
#include "bilateral.glsl"
#include "grain.glsl"
#include "tone.glsl"

uniform sampler2D bounces;
uniform vec2 pictureSize;
uniform vec2 samplesPerPixel;  // of the visibility texture
uniform float firstSample;     // how far its first sample lies from the picture's corner, in samples
uniform sampler2D stampSheet;

centroid in vec3 worldPoint;
centroid in vec3 worldNormal;
in vec3 logPoint;
in vec3 logNormal;
in vec2 stampPlace;
in float chamfer;
flat in vec3 fibre;
flat in vec3 early;
flat in vec3 late;
flat in vec4 figure;  // rings, pores, rays and streaks
flat in vec3 finish;  // roughness, end grain and first ring
out vec4 colour;

// The shares of the key light and of the ambient light that reach a point of the surface.
// It is a bilinear interpolation between those of the four nearest samples that lie on this surface.
vec2 visibilityAt(vec3 point) {
    // On an outline the middle of a multisampled pixel may be off the wood, but the point is on it.
    vec4 clip = toClip * vec4(point, 1.0);
    float depth = clip.w;
    vec2 place = (clip.xy * (0.5 / depth) + 0.5) * pictureSize * samplesPerPixel - firstSample;
    ivec2 first = ivec2(floor(place));
    vec2 share = place - floor(place);
    vec2 slope = vec2(dFdx(depth), dFdy(depth)) / samplesPerPixel;
    float expected = depth - dot(slope, share);
    vec3 lowerLeft = weightedSample(first, expected);
    vec3 lowerRight = weightedSample(first + ivec2(1, 0), expected + slope.x);
    vec3 upperLeft = weightedSample(first + ivec2(0, 1), expected + slope.y);
    vec3 upperRight = weightedSample(first + ivec2(1, 1), expected + slope.x + slope.y);
    share = clamp(share, 0.05, 0.95);  // so that a neighbour can stand in for a sample on another surface
    return weightedMean(mix(mix(lowerLeft, lowerRight, share.x), mix(upperLeft, upperRight, share.x), share.y));
}

// The light that leaves the surface. `sheen` scales the key light's diffuse part.
vec3 shade(Illumination light, vec3 albedo, float sheen, vec2 visible) {
#ifdef FINE
    Arrival arriving = arrival(visible, textureLod(bounces, gl_FragCoord.xy / pictureSize, 0.0));
#else
    Arrival arriving = arrival(visible, vec4(0.0));
#endif
    vec3 key = keyColour * (light.key * arriving.key) * (albedo * sheen + light.highlight);
    // Part of the gloss comes from fibres under the finish, so wood keeps its colour even where it gleams.
    vec3 gloss = (0.55 + 1.6 * albedo) * (light.reflection * arriving.open * arriving.open);
    return albedo * light.ambient * arriving.open + (albedo + light.reflectance) * arriving.bounced + key + gloss;
}

void main() {
    float baseRoughness = finish.x;
    float endGrainStrength = finish.y;
    vec3 normal = normalize(worldNormal);
    vec3 toEye = normalize(eye - worldPoint);

    float endGrain = endGrainAt(logNormal);
    Wood wood = Wood(early, late, figure.x, figure.y, figure.z, figure.w, finish.z);
    vec4 grain = woodColour(logPoint, logNormal, wood, pixelSize);
    float pore = grain.a;
    vec3 albedo = grain.rgb * mix(vec3(1.0), vec3(0.70, 0.63, 0.56), endGrain * endGrainStrength);

    // Hands polish the edges of a planed piece. Turned parts, which have weaker end grain, have no chamfers.
    float worn = clamp(chamfer, 0.0, 1.0) * step(1.0, endGrainStrength);
    albedo *= 1.0 + 0.2 * worn;

    // Numbers are burnt into pale wood and inlaid in dark.
    vec3 ink = early.g > 0.17 ? albedo * vec3(0.08, 0.05, 0.035) : vec3(0.60, 0.46, 0.27) + albedo * 0.4;
    albedo = mix(albedo, ink, texture(stampSheet, stampPlace, log2(pixelSize) - 0.5).r * 0.96);

    // Chatoyance: fibres glow where the light and the eye lie mirrored about them.
    float offMirror = dot(fibre, toKeyLight + toEye);
    float sheen = mix(0.92 + 0.26 / (1.0 + 9.0 * offMirror * offMirror), 1.0, endGrain);
    float roughness = baseRoughness + 0.1 * pore + 0.12 * endGrain * endGrainStrength - 0.06 * worn;
    // Where the normal turns fast within a pixel, as on a chamfer, a tight gleam would break into dashes.
    roughness += min(0.3 * pixelSize * pixelSize * length(fwidth(normal)), 0.25);

    // The table is not in the geometry pass, so the ambient light that it keeps off is taken away here.
    vec2 visible = visibilityAt(worldPoint);
    visible.y *= 1.0 - tableOpacity * (0.17 - 0.17 * normal.z) / (1.0 + max(worldPoint.z - tableHeight, 0.0));

    // The finish sinks into pores and dark grain, so the figure shows in its reflections too.
    float shine = (1.0 - 0.5 * pore) * mix(0.6, 1.15, min(grain.g / early.g, 1.0));
    Illumination received = illuminate(normal, toEye, roughness, shine);
    // The key light is near enough to fall off across the puzzle, so no flat face is evenly lit.
    received.key *= clamp(1.0 + 0.65 * dot(worldPoint - spotCentre, toKeyLight) / spotRadius, 0.8, 1.05);
    vec3 light = shade(received, albedo, sheen, visible);
    // Wood that lies outside the pool of light must still be easy to read.
    colour = toneMap(light * mix(spot(worldPoint), 1.0, 0.8) * vignette(gl_FragCoord.xy / pictureSize));
}
