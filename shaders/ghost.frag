// A translucent solid of one colour. Its faces differ in brightness and its chamfers are denser, which is
// enough to show its shape.
#include "frame.glsl"

uniform vec4 tint;
uniform bool isInked;  // whether it is as pale as the table, and so needs shaded faces and dark edges

centroid in vec3 worldNormal;
in float chamfer;
out vec4 colour;

void main() {
    vec3 normal = normalize(worldNormal);
    float facing = 0.6 * dot(normal, toKeyLight) + 0.4 * dot(normal, toSky);
    vec3 face = tint.rgb * (isInked ? 0.5 + 0.22 * facing : 0.87 + 0.2 * facing);
    vec3 line = isInked ? 0.24 * tint.rgb : sqrt(tint.rgb);
    float edge = clamp(chamfer, 0.0, 1.0);
    colour = vec4(mix(face, line, edge), mix(tint.a, min(2.4 * tint.a, 0.5 + 0.5 * tint.a), edge));
}
