// Shades the table from its baked top, the light that denoise.frag left for it, and what table.vert worked out.
#include "frame.glsl"
#include "tone.glsl"

uniform sampler2D tableTop;  // the square root of its albedo, which keeps dark colours smooth in eight bits
uniform vec2 tableTopSize;   // in voxels
uniform sampler2D tableLight;

in vec3 ray;
in vec2 lightPlace;
flat in vec2 shadeToLit;
in vec2 glossy;
in float brightness;
in vec3 room;
in float blurLevel;
out vec4 colour;

const mat2 ASKEW = mat2(0.96, -0.28, 0.28, 0.96);  // the grain runs at an angle to the puzzle
const vec2 ORIGIN = vec2(32.0, 9.0);               // keeps seams from under the puzzle

void main() {
    vec2 point = eye.xy + ray.xy * min(tableDepth(ray), 1e3);
    vec3 root = texture(tableTop, (ASKEW * point + ORIGIN) / tableTopSize, blurLevel).rgb;
    vec4 stored = textureLod(tableLight, lightPlace, 0.0);
    vec3 diffuse = stored.rgb * stored.rgb * MOST_TABLE_LIGHT;
    float lit = clamp((diffuse.g - shadeToLit.x) * shadeToLit.y, 0.0, 1.0);
    vec3 gloss = keyColour * (glossy.x * lit) + glossy.y * stored.a;
    colour = toneMap(room + brightness * (root * root * diffuse + gloss));
}
