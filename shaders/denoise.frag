// Averages the interleaved samples of visibility.frag at their own resolution. Qualities with fewer samples
// than pixels do this once here, so that shading needs only four taps.
#include "surface.glsl"
#include "bilateral.glsl"

out vec4 colour;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    SurfacePoint surface = surfaceAt(pixel);
    // On a plane, depth times dot(ray, normal) is constant. Differentiating that gives the slope.
    vec2 rayChange = vec2(dot(rayRight, surface.normal), dot(rayUp, surface.normal));
    float facing = min(dot(surface.ray, surface.normal), -0.05);
    vec2 slope = -surface.depth * rayChange / facing / vec2(textureSize(visibility, 0));
    vec2 mean = blockMean(pixel, surface.depth, slope, 0.004 * focusDepth);
    colour = vec4(mean, packDepth(surface.depth));
}
