// A satin finish under one warm lamp, and the film that turns light into pixels.
#include "frame.glsl"

uniform sampler2D daylight;
uniform vec2 pictureSize;
uniform float bandBottom;

const vec3 KEY_COLOUR = vec3(1.0, 0.935, 0.84) * 1.95;

// In the whole picture, of which the target may hold only a band.
vec2 pixelPlace() {
    return gl_FragCoord.xy + vec2(0.0, bandBottom);
}

// Average the daylight block round this pixel, over only the samples that lie on this surface.
vec2 lightShares(float depth) {
    vec2 slope = vec2(dFdx(depth), dFdy(depth));
    ivec2 last = textureSize(daylight, 0) - 1;
    ivec2 first = ivec2(floor((pixelPlace() - 0.5) / float(SPACING))) - (PATTERN - 1) / 2;
    float tolerance = 0.0012 * subjectDepth * float(SPACING * SPACING);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < PATTERN * PATTERN; tap++) {
        ivec2 pixel = clamp(first + ivec2(tap % PATTERN, tap / PATTERN), ivec2(0), last);
        vec4 there = texelFetch(daylight, pixel, 0);
        float expected = depth + dot(slope, vec2(pixel * SPACING) + 0.5 - pixelPlace());
        float miss = ((there.b + there.a / 255.0) * far - min(expected, far)) / tolerance;
        sum += vec3(there.rg, 1.0) / (1.0 + miss * miss * miss * miss);
    }
    // A surface that no sample found is deep in a joint.
    return (sum.xy + vec2(0.0, 3e-5)) / (sum.z + 1e-4);
}

// The lamp is brightest near the puzzle.
float pool(vec3 point) {
    vec2 away = (point.xy - poolCentre.xy) / poolRadius;
    return 0.25 + 0.75 * exp(-0.5 * dot(away, away));
}

float fresnel(float facing) {
    float grazing = 1.0 - clamp(facing, 0.0, 1.0);
    return 0.04 + 0.96 * grazing * grazing * grazing * grazing * grazing;
}

float highlight(vec3 normal, vec3 toEye, float roughness) {
    vec3 halfway = normalize(toEye + keyLight);
    float alpha = roughness * roughness + 0.04;
    float aligned = max(dot(normal, halfway), 0.0);
    float spread = aligned * aligned * (alpha * alpha - 1.0) + 1.0;
    float edge = max(dot(keyLight, halfway), 0.3);
    return alpha * alpha / (spread * spread) * fresnel(edge) * 0.25 / (edge * edge);
}

vec3 satin(vec3 albedo, vec3 normal, vec3 toEye, float roughness, float shine, float sheen, vec2 shares) {
    float room = shares.y * shares.y * mix(0.6, 1.0, shares.y);
    float facing = dot(normal, keyLight);
    float key = shares.x * max(facing, 0.0) * mix(0.5, 1.0, shares.y);

    vec3 ambient = mix(vec3(0.30, 0.255, 0.20), vec3(0.30, 0.305, 0.315), dot(normal, skyward) * 0.5 + 0.5);
    ambient = 0.88 * ambient + 0.2 * max(dot(normal, fillLight), 0.0) + 0.12 * (facing * 0.5 + 0.5);
    // Light that bounces into a corner takes the wood's colour, so joints stay warm.
    ambient *= room + (1.0 - room) * shares.y * (0.55 * albedo + vec3(0.2, 0.12, 0.05));

    vec3 mirrored = reflect(-toEye, normal);
    float blur = roughness * 0.32;
    float sky = 0.37 * smoothstep(-0.3, 0.3, mirrored.z);
    sky += 1.2 * smoothstep(0.87 - blur, 0.87 + blur, dot(mirrored, softbox));
    float gloss = min(fresnel(dot(normal, toEye)), 0.42 - roughness * 0.6) * sky * room;

    vec3 lamp = KEY_COLOUR * key * (albedo * sheen + shine * highlight(normal, toEye, roughness));
    return albedo * ambient + lamp + shine * gloss;
}

// Vignette, a shoulder that keeps hues true (after Khronos PBR Neutral), gamma and dither.
vec4 film(vec3 light) {
    vec2 away = pixelPlace() / pictureSize - 0.5;
    light *= 1.0 - 0.42 * dot(away, away);
    float darkest = min(min(light.r, light.g), min(light.b, 0.08));
    light -= 0.45 * (darkest - 6.25 * darkest * darkest);
    float peak = max(max(light.r, light.g), max(light.b, 0.76));
    float eased = 1.0 - 0.0576 / (peak - 0.52);
    light = mix(vec3(eased), light * eased / peak, 1.0 / (0.15 * (peak - eased) + 1.0));
#ifdef FINE
    float dither = fract(52.98 * fract(dot(pixelPlace(), vec2(0.0671, 0.00584)))) - 0.5;
#else
    float dither = 0.0;
#endif
    vec3 root = sqrt(max(light, 0.0));  // two roots follow the sRGB curve closely, and cost less
    return vec4(root * 0.677 + sqrt(root) * 0.427 - 0.104 + dither / 255.0, 1.0);
}
