// Averages each block of the interleaved samples of visibility.frag. It also lights the table, which fills most
// of the picture and can then be shaded from one tap.
#include "occlusion.glsl"
#include "surface.glsl"
#include "bilateral.glsl"

layout(location = 0) out vec4 visibilityOut;
layout(location = 1) out vec4 tableLightOut;  // the root of its diffuse light, then its share of reflections

#ifdef FINE
uniform sampler2D bounces;
layout(location = 2) out vec4 bounceOut;

// The mean of 3 x 3 texels, in four bilinear taps. It gives only a tint, which may cross an edge unseen.
vec4 meanBounce() {
    vec4 taps = (gl_FragCoord.xyxy + vec4(-0.5, -0.5, 1.0, 1.0)) / vec2(textureSize(bounces, 0)).xyxy;
    vec4 sides = textureLod(bounces, taps.xw, 0.0) + textureLod(bounces, taps.zy, 0.0);
    return (4.0 * textureLod(bounces, taps.xy, 0.0) + 2.0 * sides + textureLod(bounces, taps.zw, 0.0)) / 9.0;
}
#endif

const vec3 UP = vec3(0.0, 0.0, 1.0);

// The mean of the samples round `pixel` that lie on a plane, which `ray` meets at `depth`.
vec2 meanOnPlane(ivec2 pixel, vec3 ray, float depth, vec3 normal) {
    // On a plane, depth times dot(ray, normal) is constant. Differentiating that gives the slope.
    vec2 rayChange = vec2(dot(rayRight, normal), dot(rayUp, normal));
    vec2 slope = -depth * rayChange / min(dot(ray, normal), -0.05) / vec2(textureSize(visibility, 0));
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < PATTERN * PATTERN; tap++) {
        ivec2 offset = ivec2(tap % PATTERN, tap / PATTERN) - PATTERN / 2;
        sum += weightedSample(pixel + offset, depth + dot(slope, vec2(offset)));
    }
    return weightedMean(sum);
}

// This is worked out behind the wood too, so that it can be interpolated right up to the wood's outline.
vec4 tableLight(ivec2 pixel, vec3 ray, vec4 bounce) {
    vec2 visible = meanOnPlane(pixel, ray, tableDepth(ray), UP);
    // Screen-space occlusion misses most of the wood overhead, so what it does find counts for more.
    // The faintest of it is only noise, which would show as blotches on so plain a surface.
    visible.y = min(1.0, visible.y + 0.02 * visible.y * visible.y);
    visible.x *= mix(0.55, 1.0, visible.y * visible.y);
    visible.y *= mix(0.93, 1.0, visible.x) * mix(0.55, 1.0, visible.y);
    Arrival arriving = arrival(visible, bounce);
    vec3 key = keyColour * (TABLE_SHEEN * keyCosine(UP) * arriving.key);
    vec3 diffuse = ambientLight(UP) * arriving.open + arriving.bounced + key;
    return vec4(sqrt(diffuse / MOST_TABLE_LIGHT), arriving.open * arriving.open);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    SurfacePoint surface = surfaceAt(pixel);
    vec4 bounce = vec4(0.0);
#ifdef FINE
    bounce = meanBounce();
    bounceOut = bounce;
#endif
    visibilityOut = vec4(meanOnPlane(pixel, surface.ray, surface.depth, surface.normal), packDepth(surface.depth));
    tableLightOut = tableLight(pixel, surface.ray, bounce);
}
