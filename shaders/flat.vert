// One rectangle of the interface, in pixels from the top left, trimmed to its clip.
uniform vec2 pictureSize;

layout(location = 0) in vec4 box;    // left, top, right, bottom
layout(location = 1) in vec4 clip;
layout(location = 2) in vec4 atlasBox;
layout(location = 3) in vec4 paint;
layout(location = 4) in vec4 form;   // corner radius, and the width of an outline or 0 to fill

out vec2 fromMiddle;
out vec2 atlasPlace;
flat out vec4 shape;
flat out vec4 tint;

void main() {
    vec2 pixel = clamp(mix(box.xy, box.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)), clip.xy, clip.zw);
    atlasPlace = mix(atlasBox.xy, atlasBox.zw, (pixel - box.xy) / max(box.zw - box.xy, 1.0));
    fromMiddle = pixel - 0.5 * (box.xy + box.zw);
    shape = vec4(0.5 * (box.zw - box.xy), form.xy);
    tint = paint;
    gl_Position = vec4((pixel / pictureSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
