// Bakes the top of a table into a texture, once. TOP is a value of `Pattern` in environments.py.
// Boards repeat across the grain and are mirrored along it. The other patterns repeat both ways.
#define FINE
#include "grain.glsl"

uniform vec3 baseColour;
uniform vec3 accentColour;
uniform vec2 tableTopSize;  // in voxels

in vec2 place;
out vec4 colour;

// Noise that repeats a whole number of times each way over the texture. Each `layer` is a different one.
vec4 octave(vec2 point, vec2 repeats, float layer) {
    return tilingNoise(vec3(point * repeats, layer * 0.137));
}

// `count` boards side by side, each sawn from its own log. `tint` is how much they differ in brightness.
vec3 boards(float count, float seamDarkness, float tint) {
    float width = tableTopSize.y / count;
    float board = floor(place.y * count);
    float across = (fract(place.y * count) - 0.5) * width;
    float along = place.x * tableTopSize.x;
    vec4 random = fract((board + 1.0) * vec4(0.618, 0.755, 0.570, 0.414));
    vec3 point = vec3(
        across / 1.4 + 4.0 * random.x - 2.0, 1.6 + 2.0 * random.y + 0.02 * along, along / 1.7 + 90.0 * board
    );
    Wood wood = Wood(baseColour, accentColour, 3.0, 0.3, 0.1, 0.9, random.z);
    vec3 albedo = woodColour(point, vec3(0.0), wood, 1.0).rgb;
    float seam = smoothstep(-0.06, -0.015, abs(across) - width / 2.0);
    return albedo * (1.0 + tint * (2.0 * random.w - 1.0)) * (1.0 - seamDarkness * seam);
}

// A plain weave, whose threads thicken here and there.
vec3 cloth() {
    const float THREADS = 160.0;
    vec2 thread = place * THREADS;
    vec2 roundness = sin(3.14159 * fract(thread));
    vec2 middle = (floor(thread) + 0.5) / THREADS;
    float warp = octave(vec2(middle.x, place.y), vec2(9.0, 1.0), 1.0).x;
    float weft = octave(vec2(place.x, middle.y), vec2(1.0, 9.0), 2.0).x;
    bool isWarpOnTop = mod(floor(thread.x) + floor(thread.y), 2.0) < 1.0;
    float shade = isWarpOnTop ? 1.0 - roundness.x + 0.22 * warp : 1.0 - roundness.y + 0.22 * weft;
    return mix(baseColour, accentColour, clamp(shade, -0.4, 1.4));
}

// Cloudy stone. Its veins are the places where warped noise crosses zero.
vec3 stone() {
    vec4 detail = 0.5 * octave(place, vec2(2.0), 1.0) + 0.25 * octave(place, vec2(5.0), 2.0);
    detail += 0.12 * octave(place, vec2(11.0), 3.0);
    // A circle through the noise repeats like a whole number of tiles, but can be much shorter.
    vec2 angle = 6.2831853 * (place + 0.004 * detail.xy);
    vec4 broad = tilingNoise(0.035 * vec3(cos(angle.x) + sin(angle.y), sin(angle.x), 1.6 * cos(angle.y)));
    vec2 veins = 1.0 / (1.0 + vec2(90.0, 400.0) * broad.xy * broad.xy);
    float vein = dot(veins, vec2(0.42, 0.3) * smoothstep(-1.2, 1.2, broad.zw));
    float speckle = octave(place, vec2(23.0), 4.0).x;
    return mix(baseColour, accentColour, 0.14 + vein + 0.07 * broad.z + 0.1 * detail.z + 0.05 * speckle);
}

// Pebbled leather: a net of fine creases over a mottled dye.
vec3 leather() {
    vec4 net = octave(place, vec2(10.0), 1.0);
    float crease = 1.0 - smoothstep(0.0, 0.5, min(abs(net.x), abs(net.y)));
    float mottle = 0.06 * octave(place, vec2(1.0), 2.0).x + 0.05 * octave(place, vec2(3.0), 3.0).x;
    return mix(baseColour, accentColour, 0.42 * crease + mottle);
}

void main() {
#if TOP == 0
    vec3 albedo = boards(4.0, 0.72, 0.08);
#elif TOP == 1
    vec3 albedo = boards(16.0, 0.45, 0.2);
#elif TOP == 2
    vec3 albedo = cloth();
#elif TOP == 3
    vec3 albedo = stone();
#else
    vec3 albedo = leather();
#endif
    colour = vec4(sqrt(max(albedo, 0.0)), 1.0);
}
