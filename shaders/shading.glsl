// From illumination and visibility to a pixel. The wood and the table share this.
#include "illumination.glsl"
#include "bilateral.glsl"

uniform vec2 pictureSize;
uniform float bandBottom;      // the target may hold only a band of the picture, from this row up
uniform vec2 samplesPerPixel;  // of the visibility texture
uniform float firstSample;     // how far its first sample lies from the picture's corner, in samples

vec2 picturePixel() {
    return gl_FragCoord.xy + vec2(0.0, bandBottom);
}

// The shares of the key light and of the ambient light that reach the surface at this pixel and depth.
vec2 visibilityAt(float depth) {
    vec2 slope = vec2(dFdx(depth), dFdy(depth));
#ifdef UPSAMPLED
    // Bilinear interpolation between those of the four nearest samples that lie on this surface.
    vec2 place = picturePixel() * samplesPerPixel - firstSample;
    ivec2 first = ivec2(floor(place));
    vec2 share = place - floor(place);
    slope /= samplesPerPixel;
    float expected = depth - dot(slope, share);
    float tolerance = 0.004 * focusDepth;
    vec3 lowerLeft = weightedSample(first, expected, tolerance);
    vec3 lowerRight = weightedSample(first + ivec2(1, 0), expected + slope.x, tolerance);
    vec3 upperLeft = weightedSample(first + ivec2(0, 1), expected + slope.y, tolerance);
    vec3 upperRight = weightedSample(first + ivec2(1, 1), expected + slope.x + slope.y, tolerance);
    share = clamp(share, 0.05, 0.95);  // so that a neighbour can stand in for a sample on another surface
    return weightedMean(mix(mix(lowerLeft, lowerRight, share.x), mix(upperLeft, upperRight, share.x), share.y));
#else
    return blockMean(ivec2(picturePixel()), depth, slope, 0.0012 * focusDepth);
#endif
}

// The light that leaves a surface. `sheen` scales the key light's diffuse part.
vec3 shade(Illumination light, vec3 albedo, float sheen, vec2 visible) {
    float open = visible.y * visible.y * mix(0.6, 1.0, visible.y);
    // Light that bounces into a corner takes the wood's colour, so joints stay warm.
    vec3 bounced = (1.0 - open) * visible.y * (0.55 * albedo + vec3(0.2, 0.12, 0.05));
    vec3 key = keyColour * (light.key * visible.x * mix(0.5, 1.0, visible.y));
    return albedo * light.ambient * (open + bounced) + key * (albedo * sheen + light.highlight)
        + light.reflection * open;
}

// Tone mapping in the manner of Khronos PBR Neutral, which keeps hues true, and then sRGB encoding.
vec4 toneMap(vec3 light) {
    float darkest = min(min(light.r, light.g), min(light.b, 0.08));
    light -= 0.45 * (darkest - 6.25 * darkest * darkest);
    float peak = max(max(light.r, light.g), max(light.b, 0.76));
    float compressed = 1.0 - 0.0576 / (peak - 0.52);
    light = mix(light * (compressed / peak), vec3(compressed), 0.13 * (peak - compressed));
#ifdef FINE
    float dither = fract(52.98 * fract(dot(picturePixel(), vec2(0.0671, 0.00584)))) - 0.5;
#else
    float dither = 0.0;
#endif
    vec3 root = sqrt(max(light, 0.0));  // two roots follow the sRGB curve closely, and cost less than a power
    return vec4(root * 0.677 + sqrt(root) * 0.427 - 0.104 + dither / 255.0, 1.0);
}
