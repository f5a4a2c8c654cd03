// The light on a satin finish: a key light that casts shadows, a fill light, a hemisphere of ambient light
// and the reflection of a softbox.
#include "frame.glsl"

// What a surface would receive with nothing in the way.
struct Illumination {
    vec3 ambient;
    float key;         // Lambert's cosine
    float highlight;   // the key light's specular reflection
    float reflection;  // of the sky and the softbox
};

// Schlick's approximation, for a reflectance of 4% head on.
float fresnel(float cosine) {
    float grazing = 1.0 - clamp(cosine, 0.0, 1.0);
    float squared = grazing * grazing;
    return 0.04 + 0.96 * squared * squared * grazing;
}

// The GGX distribution, with Kelemen's visibility term.
float specular(vec3 normal, vec3 toEye, float roughness) {
    vec3 halfway = normalize(toEye + toKeyLight);
    float alpha = roughness * roughness + 0.04;
    float aligned = max(dot(normal, halfway), 0.0);
    float spread = aligned * aligned * (alpha * alpha - 1.0) + 1.0;
    float cosine = max(dot(toKeyLight, halfway), 0.3);
    return 0.25 * alpha * alpha * fresnel(cosine) / (spread * spread * cosine * cosine);
}

// `shine` scales the highlight and the reflection.
Illumination illuminate(vec3 normal, vec3 toEye, float roughness, float shine) {
    const vec3 GROUND = vec3(0.264, 0.224, 0.176);
    const vec3 SKY = vec3(0.264, 0.268, 0.277);
    float facing = dot(normal, toKeyLight);
    float fill = 0.2 * max(dot(normal, toFillLight), 0.0);
    float wrap = 0.12 * (facing * 0.5 + 0.5);

    vec3 mirrored = reflect(-toEye, normal);
    float blur = roughness * 0.32;
    float surroundings = 0.37 * smoothstep(-0.3, 0.3, mirrored.z);
    surroundings += 1.2 * smoothstep(0.87 - blur, 0.87 + blur, dot(mirrored, toSoftbox));
    float reflectance = min(fresnel(dot(normal, toEye)), max(0.42 - roughness * 0.6, 0.04));

    Illumination light;
    light.ambient = ambientColour * (mix(GROUND, SKY, dot(normal, toSky) * 0.5 + 0.5) + fill + wrap);
    light.key = max(facing, 0.0);
    light.highlight = shine * specular(normal, toEye, roughness);
    light.reflection = shine * reflectance * surroundings;
    return light;
}

// All light is brightest in a Gaussian spot round the puzzle.
float spot(vec3 point) {
    vec2 away = (point.xy - spotCentre.xy) / spotRadius;
    return mix(exp(-0.5 * dot(away, away)), 1.0, spill);
}

// The darkening toward the corners of the picture.
float vignette(vec2 place) {
    vec2 away = place - 0.5;
    return 1.0 - 0.42 * dot(away, away);
}
