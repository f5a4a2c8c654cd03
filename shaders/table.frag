// Shades the table from its baked top and what table.vert has worked out.
#include "shading.glsl"

uniform sampler2D tableTop;  // the square root of its albedo, which keeps dark colours smooth in eight bits
uniform vec2 tableTopSize;   // in voxels

in vec3 ray;
flat in vec4 diffuse;
in vec3 glossy;
in float brightness;
in vec3 room;
in float blurLevel;
out vec4 colour;

const mat2 ASKEW = mat2(0.96, -0.28, 0.28, 0.96);  // the grain runs at an angle to the puzzle
const vec2 ORIGIN = vec2(32.0, 9.0);               // keeps seams from under the puzzle

void main() {
    float depth = min(tableDepth(ray), 1e3);
    vec2 point = eye.xy + ray.xy * depth;
    vec3 root = texture(tableTop, (ASKEW * point + ORIGIN) / tableTopSize, blurLevel).rgb;

    // Screen-space occlusion misses most of the wood overhead, so what it does find counts for more.
    vec2 visible = visibilityAt(depth);
    visible.x *= mix(0.4, 1.0, visible.y * visible.y);
    visible.y *= mix(0.93, 1.0, visible.x) * mix(0.55, 1.0, visible.y);

    Illumination light = Illumination(diffuse.rgb, diffuse.a, glossy.x, glossy.y, glossy.z);
    colour = toneMap(room + brightness * shade(light, root * root, 0.92, visible));
}
