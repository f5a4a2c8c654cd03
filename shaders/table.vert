// The table and the room behind it, as a grid of tiles on screen. All that varies slowly across a plane is
// worked out here, at the corners of the tiles, which makes the largest part of the picture the cheapest.
#include "illumination.glsl"

uniform vec2 pictureSize;
uniform vec4 toLightPlace;  // a scale and a shift, from a place in the picture to one in the tableLight texture

layout(location = 0) in vec2 corner;     // of the unit square
layout(location = 1) in vec4 rectangle;  // left, bottom, right and top, from 0 to 1

out vec3 ray;
out vec2 lightPlace;
flat out vec2 shadeToLit;  // an offset and a scale, from the green of the diffuse light to the key light's share
out vec2 glossy;           // the highlight and the reflection
out float brightness;
out vec3 room;
out float blurLevel;

const float APERTURE = 0.034;  // the blur, in picture heights, of what is infinitely far away

void main() {
    vec2 place = mix(rectangle.xy, rectangle.zw, corner);
    gl_Position = vec4(place * 2.0 - 1.0, 1.0, 1.0);
    ray = rayThrough(place);
    float depth = min(tableDepth(ray), 1e3);

    Illumination light = illuminate(vec3(0.0, 0.0, 1.0), -normalize(ray), tableRoughness, tableShine);
    lightPlace = place * toLightPlace.xy + toLightPlace.zw;
    shadeToLit = vec2(light.ambient.g, 1.0 / max(TABLE_SHEEN * keyColour.g * light.key, 0.1));
    glossy = vec2(light.key * light.highlight, 0.9 * light.reflection);

    // The table fades into the room with distance, and as the eye passes below it.
    float presence = tableOpacity * (1.0 - smoothstep(1.3 * focusDepth, 6.0 * focusDepth, depth));
    float exposure = tableBrightness * vignette(place);
    brightness = presence * spot(eye + ray * depth) * exposure;
    vec2 away = (place - 0.5) * vec2(aspect, 1.0);
    room = (1.0 - presence) * roomColour * (0.7 + 0.9 / (1.0 + 5.0 * dot(away, away))) * exposure;

    // Depth of field. The table is a plane, so blurring its picture is just reading a smaller mipmap:
    // one level for each doubling of the circle of confusion. The near side is blurred less than a lens would.
    float offFocus = 1.0 - focusDepth / depth;
    float confusion = APERTURE * max(max(offFocus, -0.5 * offFocus) - 0.07, 0.0) * pictureSize.y;
    blurLevel = 0.5 * log2(pixelSize * pixelSize + confusion * confusion) - 1.2;
}
