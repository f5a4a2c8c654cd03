// One rectangle of the interface, in pixels from the top left, trimmed to its clip rectangle.
uniform vec2 pictureSize;

layout(location = 0) in vec2 corner;  // of the unit square
// For each instance, the fields of _QUAD in viewer/gl/painter.py. Boxes are left, top, right and bottom.
layout(location = 1) in vec4 box;
layout(location = 2) in vec4 clip;
layout(location = 3) in vec4 atlasBox;
layout(location = 4) in vec4 colourIn;
layout(location = 5) in float radiusIn;
layout(location = 6) in float outlineIn;

out vec2 fromMiddle;
out vec2 atlasPlace;
flat out vec2 halfSize;
flat out float radius;   // of the corners
flat out float outline;  // its width, or 0 to fill
flat out vec4 tint;

void main() {
    vec2 pixel = clamp(mix(box.xy, box.zw, corner), clip.xy, clip.zw);
    atlasPlace = mix(atlasBox.xy, atlasBox.zw, (pixel - box.xy) / max(box.zw - box.xy, 1.0));
    fromMiddle = pixel - 0.5 * (box.xy + box.zw);
    halfSize = 0.5 * (box.zw - box.xy);
    radius = radiusIn;
    outline = outlineIn;
    tint = colourIn;
    gl_Position = vec4((pixel / pictureSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
