uniform sampler2D atlas;

in vec2 fromMiddle;
in vec2 atlasPlace;
flat in vec4 shape;
flat in vec4 tint;
out vec4 colour;

void main() {
    vec2 corner = abs(fromMiddle) - shape.xy + shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
    float cover = clamp(0.5 - outside, 0.0, 1.0);
    if (shape.w > 0.0) cover *= clamp(0.5 + outside + shape.w, 0.0, 1.0);
    colour = tint * textureLod(atlas, atlasPlace, 0.0) * vec4(1.0, 1.0, 1.0, cover);
}
