// Fills or outlines a rounded rectangle of the interface. Its signed distance field gives smooth edges.
uniform sampler2D atlas;

in vec2 fromMiddle;
in vec2 atlasPlace;
flat in vec2 halfSize;
flat in float radius;
flat in float outline;
flat in vec4 tint;
out vec4 colour;

void main() {
    vec2 pastCorner = abs(fromMiddle) - halfSize + radius;
    float outside = length(max(pastCorner, 0.0)) + min(max(pastCorner.x, pastCorner.y), 0.0) - radius;
    float coverage = clamp(0.5 - outside, 0.0, 1.0);
    if (outline > 0.0) coverage *= clamp(0.5 + outside + outline, 0.0, 1.0);
    colour = tint * textureLod(atlas, atlasPlace, 0.0) * vec4(1.0, 1.0, 1.0, coverage);
}
