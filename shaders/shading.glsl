// From illumination and visibility to a pixel. The wood and the table share this.
#include "illumination.glsl"
#include "bilateral.glsl"

uniform sampler2D bounces;
uniform vec2 pictureSize;
uniform vec2 samplesPerPixel;  // of the visibility texture
uniform float firstSample;     // how far its first sample lies from the picture's corner, in samples

// The shares of the key light and of the ambient light that reach the surface at this pixel and depth.
// It is a bilinear interpolation between those of the four nearest samples that lie on this surface.
vec2 visibilityAt(float depth) {
    vec2 place = gl_FragCoord.xy * samplesPerPixel - firstSample;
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

// The mean light that leaves the wood which hides the sky from this pixel. A draft takes a typical one.
vec3 neighbourRadiance() {
    const vec3 TYPICAL = vec3(0.17, 0.11, 0.06);
#ifdef FINE
    vec4 bounce = textureLod(bounces, gl_FragCoord.xy / pictureSize, 0.0);
    return (bounce.rgb * MOST_RADIANCE + 0.03 * TYPICAL) / (bounce.a + 0.03);
#else
    return TYPICAL;
#endif
}

// The light that leaves a surface. `sheen` scales the key light's diffuse part.
vec3 shade(Illumination light, vec3 albedo, float sheen, vec2 visible) {
    float open = visible.y * visible.y * visible.y;
    // What hides the sky gives its own light instead. Deep in a crevice it has little to give.
    vec3 bounced = neighbourRadiance() * (1.0 - visible.y) * visible.y * 1.35;
    vec3 key = keyColour * (light.key * visible.x * mix(0.3, 1.0, visible.y));
    // Part of the gloss comes from fibres under the finish, so wood keeps its colour even where it gleams.
    vec3 gloss = (0.55 + 1.6 * albedo) * light.reflection * open * open + light.reflectance * bounced;
    return albedo * (light.ambient * open + bounced) + key * (albedo * sheen + light.highlight) + gloss;
}

// Tone mapping in the manner of Khronos PBR Neutral, which keeps hues true, and then sRGB encoding.
vec4 toneMap(vec3 light) {
    float darkest = min(min(light.r, light.g), min(light.b, 0.08));
    light -= 0.45 * (darkest - 6.25 * darkest * darkest);
    float peak = max(max(light.r, light.g), max(light.b, 0.76));
    float compressed = 1.0 - 0.0576 / (peak - 0.52);
    light = mix(light * (compressed / peak), vec3(compressed), 0.13 * (peak - compressed));
#ifdef FINE
    float dither = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
#else
    float dither = 0.0;
#endif
    vec3 root = sqrt(max(light, 0.0));  // two roots follow the sRGB curve closely, and cost less than a power
    return vec4(root * 0.677 + sqrt(root) * 0.427 - 0.104 + dither / 255.0, 1.0);
}
