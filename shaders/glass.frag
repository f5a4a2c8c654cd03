// Glass in two passes: one multiplies by its tint, the other adds its gleam.
// Neither depends on the order of the faces, so it is right from every side without sorting.
#include "shading.glsl"

uniform bool gleam;
uniform sampler2D stampSheet;

in vec3 world;
in vec3 worldNormal;
in vec2 sheetPlace;
in float easing;
flat in mat4 species;
out vec4 colour;

void main() {
    float ink = texture(stampSheet, sheetPlace).r;
    if (sheetPlace != vec2(0.0)) {  // a stamp is etched, and is no second pane
        colour = vec4(vec3(gleam ? 0.7 * ink * float(gl_FrontFacing) : 1.0), 1.0);
        return;
    }
    vec3 toEye = normalize(eye - world);
    vec3 normal = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
    vec3 hue = sqrt(species[0].rgb / max(species[0].r, max(species[0].g, species[0].b)));
    float edge = clamp(easing, 0.0, 1.0);
    float bright = 0.02 + 0.14 * fresnel(dot(normal, toEye)) + 0.08 * edge;
    bright += min(0.3 * highlight(normal, toEye, 0.3), 0.08) + 0.02 * max(dot(normal, keyLight), 0.0);
    bright *= gl_FrontFacing ? 1.0 : 0.45;
    colour = vec4(gleam ? mix(hue, vec3(0.8, 0.92, 1.0), 0.65) * bright : mix(vec3(0.90, 0.93, 0.95), hue, 0.08), 1.0);
}
