#include "shading.glsl"
#include "timber.glsl"

uniform sampler2D stampSheet;

in vec3 world;
in vec3 worldNormal;
in vec3 logPoint;
in vec2 sheetPlace;
in float easing;
flat in vec3 fibre;
flat in mat4 species;
out vec4 colour;

void main() {
    vec3 normal = normalize(worldNormal);
    vec3 toEye = normalize(eye - world);
    float endGrain = smoothstep(0.55, 0.95, abs(dot(normal, fibre)));
    vec4 wood = timber(logPoint, species, endGrain);

    // Hands polish the edges of a planed piece. Turned parts have no chamfers, and less end grain.
    float worn = clamp(easing, 0.0, 1.0) * step(1.0, species[2].w);
    vec3 albedo = wood.rgb * (1.0 + 0.2 * worn);
    // Numbers are burnt into pale wood and inlaid in dark.
    vec3 ink = species[0].g > 0.17 ? albedo * vec3(0.08, 0.05, 0.035) : vec3(0.60, 0.46, 0.27) + albedo * 0.4;
    albedo = mix(albedo, ink, texture(stampSheet, sheetPlace, -0.5).r * 0.96);

    // Fibres glow where the lamp and the eye mirror about them.
    float mirror = dot(fibre, keyLight + toEye);
    float sheen = mix(0.92 + 0.26 / (1.0 + 9.0 * mirror * mirror), 1.0, endGrain);
    float roughness = species[2].z + 0.1 * wood.a + 0.12 * endGrain * species[2].w - 0.06 * worn;
    vec2 shares = lightShares(dot(world - eye, forward));
    shares.y *= 1.0 - tableOpacity * (0.17 - 0.17 * normal.z) / (1.0 + world.z - tableHeight);  // the table is near
    colour = film(satin(albedo, normal, toEye, roughness, 1.0 - 0.4 * wood.a, sheen, shares) * pool(world));
}
