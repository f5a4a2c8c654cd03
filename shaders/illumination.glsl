// The light on a satin finish: a key light that casts shadows, a fill light, a hemisphere of ambient light
// and the reflection of a softbox.
#include "frame.glsl"

const float TABLE_SHEEN = 0.92;  // scales the diffuse part of the key light on the table

// What a surface would receive with nothing in the way.
struct Illumination {
    vec3 ambient;
    float key;          // Lambert's cosine
    float highlight;    // the key light's specular reflection
    float reflection;   // of the sky and the softbox
    float reflectance;  // the share of its surroundings that the finish mirrors
};

// Schlick's approximation, for a reflectance of 4% head on.
float fresnel(float cosine) {
    float grazing = 1.0 - clamp(cosine, 0.0, 1.0);
    float squared = grazing * grazing;
    return 0.04 + 0.96 * squared * squared * grazing;
}

// The GGX distribution of a surface's facets.
float facets(float aligned, float alpha) {
    float spread = aligned * aligned * (alpha * alpha - 1.0) + 1.0;
    return alpha * alpha / (spread * spread);
}

// The key light's reflection, with Kelemen's visibility term: a broad sheen from the wood, and a tighter
// gleam from the wax on it.
float specular(vec3 normal, vec3 toEye, float roughness) {
    vec3 halfway = normalize(toEye + toKeyLight);
    float alpha = roughness * roughness + 0.04;
    float aligned = max(dot(normal, halfway), 0.0);
    float cosine = max(dot(toKeyLight, halfway), 0.3);
#ifdef FINE
    float lobes = 0.7 * facets(aligned, 1.9 * alpha) + facets(aligned, 0.9 * alpha);
#else
    float lobes = 1.6 * facets(aligned, 1.25 * alpha);  // a draft makes do with one
#endif
    return 0.25 * lobes * fresnel(cosine) / (cosine * cosine);
}

// The light from all round: the sky, the ground, the fill light, and a glow about the key light.
vec3 ambientLight(vec3 normal) {
    const vec3 SKY = vec3(0.264, 0.268, 0.277);
    float fill = 0.2 * max(dot(normal, toFillLight), 0.0);
    float wrap = 0.12 * (dot(normal, toKeyLight) * 0.5 + 0.5);
    return ambientColour * (mix(groundColour, SKY, dot(normal, toSky) * 0.5 + 0.5) + fill + wrap);
}

// Lambert's cosine for the key light, which is a disc and so sets gradually behind a surface's horizon.
float keyCosine(vec3 normal) {
    float facing = dot(normal, toKeyLight);
    float risen = clamp(facing + keyRadius, 0.0, 2.0 * keyRadius);
    return max(facing, risen * risen / (4.0 * keyRadius));
}

// `shine` scales the highlight and the reflection.
Illumination illuminate(vec3 normal, vec3 toEye, float roughness, float shine) {
    vec3 mirrored = reflect(-toEye, normal);
    float blur = roughness * 0.32;
    float surroundings = 0.3 * smoothstep(-0.3, 0.3, mirrored.z);
    surroundings += 1.3 * smoothstep(0.87 - blur, 0.87 + blur, dot(mirrored, toSoftbox));
    float reflectance = min(fresnel(dot(normal, toEye)), max(0.42 - roughness * 0.6, 0.04));

    Illumination light;
    light.ambient = ambientLight(normal);
    light.key = keyCosine(normal);
    light.highlight = shine * specular(normal, toEye, roughness);
    light.reflectance = shine * reflectance;
    light.reflection = light.reflectance * surroundings;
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
