// The table, which fades into the room with distance and as the eye passes below it.
#include "shading.glsl"

uniform sampler2D planks;
in vec2 place;
out vec4 colour;

const vec3 ROOM = vec3(0.085, 0.072, 0.060);
const mat2 ASKEW = mat2(0.96, -0.28, 0.28, 0.96);

void main() {
    vec3 ray = rayThrough(place);
    float depth = min(tableDepth(ray), 1e3);
    vec3 point = eye + ray * depth;
    // A blurrier level away from the puzzle stands in for depth of field.
    float defocus = min(5.0 * abs(1.0 - subjectDepth / depth), 2.2) - 1.3;
    vec3 albedo = texture(planks, (ASKEW * point.xy + vec2(32.0, 9.0)) / vec2(64.0, 44.0), defocus).rgb;
    vec2 shares = lightShares(depth);
    shares.x *= mix(0.4, 1.0, shares.y * shares.y);  // wood overhead is mostly out of the picture's reach
    shares.y *= mix(0.93, 1.0, shares.x) * mix(0.55, 1.0, shares.y);
    vec3 light = satin(albedo * albedo, vec3(0.0, 0.0, 1.0), -normalize(ray), 0.5, 0.7, 0.92, shares);
    float presence = tableOpacity * (1.0 - smoothstep(1.3 * subjectDepth, 6.0 * subjectDepth, depth));
    vec2 away = (place - 0.5) * vec2(aspect, 1.0);
    colour = film(mix(ROOM * (0.7 + 0.9 / (1.0 + 5.0 * dot(away, away))), light * pool(point), presence));
}
