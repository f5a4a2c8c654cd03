// How much of the key light (red) and of the ambient light (green) reaches each point. Blue and alpha hold
// its depth.
//
// This is interleaved sampling: the pixels of each PATTERN x PATTERN block look in different directions, and
// a later average over a block has the quality of all their taps together.
#include "surface.glsl"

uniform sampler2D shadowMap;
out vec4 colour;

const float TAU = 6.2831853;
const float GOLDEN_ANGLE = 2.39996323;
const mat2 GOLDEN_TURN = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));
const float LIGHT_RADIUS = 0.13;     // the penumbra's growth for each voxel from the blocker
const float WIDEST_PENUMBRA = 1.6;   // voxels
const float OCCLUSION_RADIUS = 3.0;  // voxels within which wood keeps ambient light off

// Percentage-closer soft shadows: find how far away the blockers are, then filter the shadow map over a
// penumbra of that size. The taps lie on a golden-angle spiral that starts along `direction`.
float keyVisibility(vec3 point, vec3 normal, vec2 direction, float jitter) {
    float texel = 2.0 * shadowRadius / float(textureSize(shadowMap, 0).x);  // in voxels
    float mapPerVoxel = 0.5 / shadowRadius;
    // A normal offset and a receiver-plane bias keep a surface from shadowing itself.
    vec3 here = (toShadowMap * vec4(point + normal * (0.012 + 1.5 * texel), 1.0)).xyz * 0.5 + 0.5;
    vec3 facing = normalize(mat3(toShadowMap) * normal);
    vec2 slope = facing.xy / max(-facing.z, 0.2);

    float gapSum = 0.0;
    float weightSum = 1e-6;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        float share = (float(tap) + jitter) / float(SHADOW_TAPS);
        float radius = tap == 0 ? 0.0 : share * share * WIDEST_PENUMBRA * mapPerVoxel;
        direction = GOLDEN_TURN * direction;
        float stored = textureLod(shadowMap, here.xy + direction * radius, 0.0).r;
        float gap = here.z + dot(slope, direction) * radius - stored;
        bool isBlocker = stored < 1.0 && gap * LIGHT_RADIUS > radius * 0.7 + 1e-5;
        float weight = float(isBlocker) / (gap * gap + 1e-5);  // the nearest decides, so contact stays crisp
        gapSum += weight * gap;
        weightSum += weight;
    }
    if (weightSum < 1e-3) return 1.0;

    float penumbra = min(gapSum / weightSum * LIGHT_RADIUS, WIDEST_PENUMBRA * mapPerVoxel) + texel * mapPerVoxel;
    float lit = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        direction = GOLDEN_TURN * direction;
        vec2 offset = direction * sqrt((float(tap) + jitter) / float(SHADOW_TAPS)) * penumbra;
        float stored = textureLod(shadowMap, here.xy + offset, 0.0).r;
        lit += float(stored >= min(1.0, here.z + dot(slope, offset)));
    }
    return lit / float(SHADOW_TAPS);
}

// Horizon-based ambient occlusion: walk outward on screen in four directions, and see how high the wood rises
// above the surface. Returns the open share at two scales: x counts only very near wood, which darkens joints.
vec2 ambientVisibility(SurfacePoint surface, vec3 point, vec2 direction, float jitter) {
    const vec2 SQUARED_RADII = vec2(0.4, 1.8 * OCCLUSION_RADIUS * OCCLUSION_RADIUS);
    vec2 size = vec2(textureSize(depths, 0));
    vec2 span = OCCLUSION_RADIUS * focalLength / surface.depth / vec2(aspect, 1.0);
    vec2 occluded = vec2(0.0);
    for (int side = 0; side < 4; side++) {
        direction = vec2(-direction.y, direction.x);
        vec2 horizon = vec2(0.0);  // the sine of its height
        for (int tap = 0; tap < OCCLUSION_TAPS; tap++) {
            float share = (float(tap) + jitter) / float(OCCLUSION_TAPS);
            vec2 offset = direction * span * share * share * (0.4 + 0.6 * share);
            vec2 place = (floor((surface.place + offset) * size + direction * 2.0) + 0.5) / size;
            vec3 toward = eye + rayThrough(place) * linearDepth(textureLod(depths, place, 0.0).r) - point;
            float squared = dot(toward, toward) + 1e-5;
            vec2 nearness = clamp(1.15 - squared / SQUARED_RADII, 0.0, 1.0);
            horizon = max(horizon, (dot(toward, surface.normal) - 0.008) * inversesqrt(squared) * nearness);
        }
        occluded += horizon;
    }
    return 1.0 - occluded / 4.0;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    SurfacePoint surface = surfaceAt(pixel);
    vec3 point = eye + surface.ray * surface.depth;

    const int COUNT = PATTERN * PATTERN;
    int index = pixel.x % PATTERN + (pixel.y % PATTERN) * PATTERN;
#ifdef FINE
    // Interleaved gradient noise hides the bands that a fixed pattern leaves.
    vec2 noise = fract(52.98 * fract(gl_FragCoord.xy * mat2(0.0671, 0.00584, 0.00584, 0.0671)));
#else
    vec2 noise = vec2(0.5);  // a draft's pixels are so large that noise would show
#endif
    float angle = (float(index) + noise.x) / float(COUNT) * TAU;
    float jitter = (float((index * 7) % COUNT) + noise.y) / float(COUNT);  // 7 shuffles it against the angle

    vec2 visibility = vec2(1.0);
    vec2 inMap = abs((toShadowMap * vec4(point, 1.0)).xy);
    if (max(inMap.x, inMap.y) < 1.0 && surface.depth < far) {
        vec2 open = ambientVisibility(surface, point, vec2(cos(angle / 4.0), sin(angle / 4.0)), jitter);
        float key = keyVisibility(point, surface.normal, vec2(cos(angle), sin(angle)), jitter);
        visibility = vec2(key * open.x * open.x * open.x, open.y * mix(1.0, open.x * open.x, 0.6));
    }
    colour = vec4(visibility, packDepth(surface.depth));
}
