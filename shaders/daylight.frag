// How much of the key light (red) and of the room (green) reaches each pixel; its depth is in blue and alpha.
// Pixels in a PATTERN x PATTERN block sample different directions, and shading.glsl averages the block.
#include "frame.glsl"

uniform sampler2D shadowMap;
uniform sampler2D depths;
uniform sampler2D normals;
out vec4 colour;

const float GOLDEN_ANGLE = 2.39996323;
const mat2 GOLDEN_TURN = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));
const float LAMP_RADIUS = 0.13;   // the penumbra's growth with distance
const float WIDEST_PENUMBRA = 1.6;
const float ROOM_REACH = 3.0;     // how far away wood still shades a corner

// A soft shadow that hardens at contact: find how far away the blockers are, then filter that widely.
float keyShare(vec3 point, vec3 normal, vec2 spoke, float jitter) {
    float texel = 2.0 * lightReach / float(textureSize(shadowMap, 0).x);
    vec3 here = (toLight * vec4(point + normal * (0.012 + 1.5 * texel), 1.0)).xyz * 0.5 + 0.5;
    vec3 facing = normalize(mat3(toLight) * normal);
    vec2 slope = facing.xy / max(-facing.z, 0.2);  // keeps a surface from shading itself
    float perVoxel = 0.5 / lightReach;

    float gaps = 0.0, weights = 1e-6;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        float reach = (float(tap) + jitter) / float(SHADOW_TAPS);
        reach *= tap == 0 ? 0.0 : reach * WIDEST_PENUMBRA * perVoxel;
        spoke = GOLDEN_TURN * spoke;
        float stored = textureLod(shadowMap, here.xy + spoke * reach, 0.0).r;
        float gap = here.z + dot(slope, spoke) * reach - stored;
        float inCone = stored < 1.0 && gap * LAMP_RADIUS > reach * 0.7 + 1e-5 ? 1.0 : 0.0;
        float weight = inCone / (gap * gap + 1e-5);  // the nearest blocker decides, so contact stays crisp
        gaps += weight * gap;
        weights += weight;
    }
    if (weights < 1e-3) return 1.0;

    float penumbra = min(gaps / weights * LAMP_RADIUS, WIDEST_PENUMBRA * perVoxel) + texel * perVoxel;
    float lit = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        spoke = GOLDEN_TURN * spoke;
        vec2 aside = spoke * sqrt((float(tap) + jitter) / float(SHADOW_TAPS)) * penumbra;
        float stored = textureLod(shadowMap, here.xy + aside, 0.0).r;
        lit += stored >= min(1.0, here.z + dot(slope, aside)) ? 1.0 : 0.0;
    }
    return lit / float(SHADOW_TAPS);
}

// Walk outward on screen in four directions, and see how high the wood rises over the surface.
// Gives the share that wood close by leaves, which darkens joints, and the share that all of it leaves.
vec2 openness(vec2 place, vec3 point, float depth, vec3 normal, vec2 spoke, float jitter) {
    vec2 span = ROOM_REACH * focalLength / depth / vec2(aspect, 1.0);
    vec2 hidden = vec2(0.0);
    for (int side = 0; side < 4; side++) {
        spoke = vec2(-spoke.y, spoke.x);
        vec2 horizon = vec2(0.0);
        for (int stride = 0; stride < ROOM_STEPS; stride++) {
            float along = (float(stride) + jitter) / float(ROOM_STEPS);
            vec2 size = vec2(textureSize(depths, 0));
            vec2 there = (floor((place + spoke * span * along * along * (0.4 + 0.6 * along)) * size + spoke * 2.0) + 0.5) / size;
            float stored = textureLod(depths, there, 0.0).r;
            vec3 toward = eye + rayThrough(there) * depthFromBuffer(stored) - point;
            float squared = dot(toward, toward) + 1e-5;
            vec2 nearness = clamp(1.15 - squared / vec2(0.4, 1.8 * ROOM_REACH * ROOM_REACH), 0.0, 1.0);
            horizon = max(horizon, (dot(toward, normal) - 0.008) * inversesqrt(squared) * nearness);
        }
        hidden += horizon;
    }
    return 1.0 - hidden / 4.0;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 source = pixel * SPACING;
    vec2 place = (vec2(source) + 0.5) / vec2(textureSize(depths, 0));
    vec3 ray = rayThrough(place);
    float stored = texelFetch(depths, source, 0).r;
    float depth = stored < 1.0 ? depthFromBuffer(stored) : tableDepth(ray);
    vec3 normal = stored < 1.0 ? normalize(texelFetch(normals, source, 0).xyz - 0.5) : vec3(0.0, 0.0, 1.0);
    vec3 point = eye + ray * depth;

    int count = PATTERN * PATTERN;
    int turn = pixel.x % PATTERN + pixel.y % PATTERN * PATTERN;
#ifdef FINE
    vec2 wander = fract(52.98 * fract(gl_FragCoord.xy * mat2(0.0671, 0.00584, 0.00584, 0.0671)));  // hides bands
#else
    vec2 wander = vec2(0.5);  // a draft's pixels are large enough for noise to show
#endif
    float angle = (float(turn) + wander.x) / float(count) * 6.2831853;
    float jitter = (float(turn * 7 % count) + wander.y) / float(count);

    vec2 share = vec2(1.0);
    vec2 inMap = abs((toLight * vec4(point, 1.0)).xy);
    if (max(inMap.x, inMap.y) < 1.0 && depth < far) {
        vec2 open = openness(place, point, depth, normal, vec2(cos(angle / 4.0), sin(angle / 4.0)), jitter);
        share.x = keyShare(point, normal, vec2(cos(angle), sin(angle)), jitter) * open.x * open.x * open.x;
        share.y = open.y * mix(1.0, open.x * open.x, 0.6);
    }
    float coded = min(depth / far, 1.0) * 255.0;
    colour = vec4(share, floor(coded) / 255.0, fract(coded));
}
