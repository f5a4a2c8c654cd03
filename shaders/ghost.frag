// A translucent solid of one colour. Its faces differ in brightness and its chamfers are denser, which is
// enough to show its shape.
#include "frame.glsl"

uniform vec4 tint;

centroid in vec3 worldNormal;
in float chamfer;
out vec4 colour;

void main() {
    vec3 normal = normalize(worldNormal);
    float brightness = 0.78 + 0.2 * dot(normal, toKeyLight) + 0.12 * dot(normal, toSky);
    float edge = clamp(chamfer, 0.0, 1.0);
    vec3 face = tint.rgb * brightness;
    colour = vec4(mix(face, sqrt(tint.rgb), edge), mix(tint.a, min(2.4 * tint.a, 0.5 + 0.5 * tint.a), edge));
}
