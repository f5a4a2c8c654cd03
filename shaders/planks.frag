// Bakes the table top once: four planks side by side, which repeat across and mirror along.
#define FINE
#include "timber.glsl"

uniform mat4 species;
in vec2 place;
out vec4 colour;

void main() {
    float plank = floor(place.y * 4.0);
    float across = (fract(place.y * 4.0) - 0.5) * 11.0;
    float along = place.x * 64.0;
    vec4 luck = fract((plank + 1.0) * vec4(0.618, 0.755, 0.570, 0.414));
    vec3 point = vec3(across / 1.4 + 4.0 * luck.x - 2.0, 1.6 + 2.0 * luck.y + 0.02 * along, along / 1.7 + 90.0 * plank);
    mat4 board = species;
    board[3].x = luck.z;
    vec3 albedo = timber(point, board, 0.0).rgb * (0.92 + 0.16 * luck.w);
    albedo *= 1.0 - 0.72 * smoothstep(5.44, 5.485, abs(across));
    colour = vec4(sqrt(albedo), 1.0);
}
