// The geometry pass: stores each pixel's normal, beside the depth that the depth buffer keeps. FINE also
// stores roughly what light leaves the wood there, which visibility.frag bounces onto its neighbours.
centroid in vec3 worldNormal;
layout(location = 0) out vec4 normalOut;

#ifdef FINE
#include "frame.glsl"

uniform sampler2D shadowMap;

centroid in vec3 worldPoint;
flat in vec3 early;
flat in vec3 late;
layout(location = 1) out vec4 radianceOut;

vec3 radiance() {
    vec3 inMap = (toShadowMap * vec4(worldPoint + 0.1 * worldNormal, 1.0)).xyz * 0.5 + 0.5;
    float lit = step(inMap.z, textureLod(shadowMap, inMap.xy, 0.0).r);
    vec3 light = 0.3 * ambientColour + keyColour * lit * max(dot(worldNormal, toKeyLight), 0.0);
    return mix(early, late, 0.4) * light;
}
#endif

void main() {
    normalOut = vec4(worldNormal * 0.5 + 0.5, 1.0);
#ifdef FINE
    radianceOut = vec4(radiance() / MOST_RADIANCE, 1.0);
#endif
}
