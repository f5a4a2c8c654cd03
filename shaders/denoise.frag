// Averages each block of the interleaved samples of visibility.frag.
#include "surface.glsl"
#include "bilateral.glsl"

layout(location = 0) out vec4 visibilityOut;

#ifdef FINE
uniform sampler2D bounces;
layout(location = 1) out vec4 bounceOut;

// The mean of 3 x 3 texels, in four bilinear taps. It gives only a tint, which may cross an edge unseen.
vec4 meanBounce() {
    vec4 taps = (gl_FragCoord.xyxy + vec4(-0.5, -0.5, 1.0, 1.0)) / vec2(textureSize(bounces, 0)).xyxy;
    vec4 sides = textureLod(bounces, taps.xw, 0.0) + textureLod(bounces, taps.zy, 0.0);
    return (4.0 * textureLod(bounces, taps.xy, 0.0) + 2.0 * sides + textureLod(bounces, taps.zw, 0.0)) / 9.0;
}
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    SurfacePoint surface = surfaceAt(pixel);
    // On a plane, depth times dot(ray, normal) is constant. Differentiating that gives the slope.
    vec2 rayChange = vec2(dot(rayRight, surface.normal), dot(rayUp, surface.normal));
    float facing = min(dot(surface.ray, surface.normal), -0.05);
    vec2 slope = -surface.depth * rayChange / facing / vec2(textureSize(visibility, 0));

    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < PATTERN * PATTERN; tap++) {
        ivec2 offset = ivec2(tap % PATTERN, tap / PATTERN) - PATTERN / 2;
        sum += weightedSample(pixel + offset, surface.depth + dot(slope, vec2(offset)));
    }
    visibilityOut = vec4(weightedMean(sum), packDepth(surface.depth));
#ifdef FINE
    bounceOut = meanBounce();
#endif
}
