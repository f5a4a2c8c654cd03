// How much of the key light (red) and of the ambient light (green) reaches each point. Blue and alpha hold
// its depth. FINE also gathers the light that its neighbours throw on it.
//
// This is interleaved sampling: the pixels of each PATTERN x PATTERN block look in different directions, and
// a later average over a block has the quality of all their taps together.
#include "surface.glsl"

uniform sampler2D shadowMap;
layout(location = 0) out vec4 visibilityOut;

#ifdef FINE
uniform sampler2D radiances;
layout(location = 1) out vec4 bounceOut;  // radiance times the share of the sky that it hides, then that share
const int SHADOW_TAPS = 8;
const int OCCLUSION_TAPS = 4;  // in each of four directions
const float OCCLUSION_GAIN = 1.0;
#else
const int SHADOW_TAPS = 3;
const int OCCLUSION_TAPS = 2;
const float OCCLUSION_GAIN = 1.18;  // makes up for the wood that so few taps miss
#endif

const float TAU = 6.2831853;
const float GOLDEN_ANGLE = 2.39996323;
const mat2 GOLDEN_TURN = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));
const float FARTHEST_BLOCKER = 12.0;  // voxels; beyond this a penumbra grows no more
const float OCCLUSION_RADIUS = 3.0;   // voxels within which wood keeps ambient light off

// Percentage-closer soft shadows: find how far away the blockers are, then filter the shadow map over a
// penumbra of that size. The taps lie on a golden-angle spiral that starts along `direction`.
//
// Only what rises above the surface's own plane is a blocker. Unlike a bias of depth, that test holds however
// low the light stands over the surface.
float keyVisibility(vec3 point, vec3 normal, vec2 direction, float jitter) {
    float mapPerVoxel = 0.5 / shadowRadius;
    float texel = 1.0 / float(textureSize(shadowMap, 0).x);
    vec3 facing = normalize(mat3(toShadowMap) * normal);
    vec3 here = (toShadowMap * vec4(point, 1.0)).xyz * 0.5 + 0.5 + facing * (0.012 * mapPerVoxel + texel);
    float widest = FARTHEST_BLOCKER * keyRadius * mapPerVoxel;

    float gapSum = 0.0;
    float weightSum = 1e-6;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        float share = (float(tap) + jitter) / float(SHADOW_TAPS);
        float radius = tap == 0 ? 0.0 : share * share * widest;
        direction = GOLDEN_TURN * direction;
        float gap = here.z - textureLod(shadowMap, here.xy + direction * radius, 0.0).r;
        bool isAbove = dot(facing, vec3(direction * radius, -gap)) > 0.0;
        bool isBlocker = isAbove && gap * keyRadius > radius * 0.7 && here.z - gap < 1.0;
        float weight = float(isBlocker) / (gap * gap + 1e-5);  // the nearest decides, so contact stays crisp
        gapSum += weight * gap;
        weightSum += weight;
    }
    if (weightSum < 1e-3) return 1.0 - smoothstep(0.0, keyRadius, facing.z);

    float penumbra = min(gapSum / weightSum * keyRadius, widest) + texel;
    vec2 lit = vec2(0.0, 1e-4);  // the light that arrives, and all that could
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        direction = GOLDEN_TURN * direction;
        vec2 onLight = direction * sqrt((float(tap) + jitter) / float(SHADOW_TAPS));
        float stored = textureLod(shadowMap, here.xy + onLight * penumbra, 0.0).r;
        float gap = here.z - stored;
        bool isBlocked = stored < 1.0 && gap > 0.0 && dot(facing, vec3(onLight * penumbra, -gap)) > 0.0;
        lit += vec2(!isBlocked, 1.0) * max(dot(facing, vec3(onLight * keyRadius, -1.0)), 0.0);
    }
    return lit.x / lit.y;
}

// The wood that is in sight at a place in the picture.
vec3 pointAt(vec2 place) {
    return eye + rayThrough(place) * linearDepth(textureLod(depths, place, 0.0).r);
}

// Horizon-based ambient occlusion: walk outward on screen in four directions, and see how high the wood rises
// above the surface. Returns the open share at two scales: x counts only very near wood, which darkens joints.
vec2 ambientVisibility(SurfacePoint surface, vec3 point, vec2 direction, float jitter, out vec4 bounce) {
    const vec2 SQUARED_RADII = vec2(0.4, 1.8 * OCCLUSION_RADIUS * OCCLUSION_RADIUS);
    vec2 size = vec2(textureSize(depths, 0));
    vec2 span = OCCLUSION_RADIUS * focalLength / surface.depth / vec2(aspect, 1.0);
    vec2 occluded = vec2(0.0);
    bounce = vec4(0.0);
    for (int side = 0; side < 4; side++) {
        direction = vec2(-direction.y, direction.x);
        vec2 horizon = vec2(0.0);  // the sine of its height
        vec2 neighbour = surface.place;  // the tap that hides most
        float greatestRise = 0.0;
        for (int tap = 0; tap < OCCLUSION_TAPS; tap++) {
            float share = (float(tap) + jitter) / float(OCCLUSION_TAPS);
            vec2 offset = direction * span * share * share * (0.4 + 0.6 * share);
            vec2 place = (floor((surface.place + offset) * size + direction * 1.5) + 0.5) / size;
            vec3 toward = pointAt(place) - point;
            float squared = dot(toward, toward) + 1e-5;
            vec2 nearness = clamp(1.15 - squared / SQUARED_RADII, 0.0, 1.0);
            vec2 height = (dot(toward, surface.normal) - 0.008) * inversesqrt(squared) * nearness;
            if (height.y - horizon.y > greatestRise) neighbour = place;
            greatestRise = max(greatestRise, height.y - horizon.y);
            horizon = max(horizon, height);
        }
        occluded += horizon;
#ifdef FINE
        // A neighbour that has its back to this point hides the sky, and shows a side that is not in sight.
        vec3 toward = pointAt(neighbour) - point;
        float facesUs = -dot(textureLod(normals, neighbour, 0.0).xyz - 0.5, toward) / (length(toward) + 1e-4);
        vec3 radiance = textureLod(radiances, neighbour, 0.0).rgb * clamp(0.3 + 4.0 * facesUs, 0.15, 1.0);
        bounce += vec4(radiance, 1.0) * horizon.y / 4.0;
#endif
    }
    return max(1.0 - occluded * (OCCLUSION_GAIN / 4.0), 0.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    SurfacePoint surface = surfaceAt(pixel);
    vec3 point = eye + surface.ray * surface.depth;

    const int COUNT = PATTERN * PATTERN;
    int index = pixel.x % PATTERN + (pixel.y % PATTERN) * PATTERN;
    float angle = (float(index) + stagger.x) / float(COUNT) * TAU;
    float jitter = (float((index * 7) % COUNT) + stagger.y) / float(COUNT);  // 7 shuffles it against the angle

    vec2 visibility = vec2(1.0);
    vec4 bounce = vec4(0.0);
    vec2 inMap = abs((toShadowMap * vec4(point, 1.0)).xy);
    if (max(inMap.x, inMap.y) < 1.0 && surface.depth < far) {
        vec2 open = ambientVisibility(surface, point, vec2(cos(angle / 4.0), sin(angle / 4.0)), jitter, bounce);
        float key = keyVisibility(point, surface.normal, vec2(cos(angle), sin(angle)), jitter);
        visibility = vec2(key * open.x * open.x * open.x, open.y * mix(1.0, open.x * open.x, 0.6));
    }
    visibilityOut = vec4(visibility, packDepth(surface.depth));
#ifdef FINE
    bounceOut = bounce;
#endif
}
