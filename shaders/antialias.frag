// Smooths the jagged edges of a picture without multisampling, in the manner of FXAA: find the
// direction of the edge from the brightness of the four diagonal neighbours, and blur along it.
uniform sampler2D picture;

in vec2 place;
out vec4 colour;

// Green stands in for luma. Each tap falls between four pixels, and so averages them.
float luma(vec2 offset) {
    return textureLod(picture, place + offset, 0.0).g;
}

vec4 meanEitherWay(vec2 offset) {
    return 0.5 * (textureLod(picture, place + offset, 0.0) + textureLod(picture, place - offset, 0.0));
}

void main() {
    vec2 pixel = 1.0 / vec2(textureSize(picture, 0));
    float rising = luma(pixel * vec2(0.5, 0.5)) - luma(pixel * vec2(-0.5, -0.5));
    float falling = luma(pixel * vec2(0.5, -0.5)) - luma(pixel * vec2(-0.5, 0.5));
    vec2 along = vec2(falling - rising, rising + falling);  // the gradient, turned by a right angle

    // An edge that is nearly level or upright has long steps, and needs a long blur. Faint ones get none.
    float strength = max(abs(along.x), abs(along.y));
    float slant = min(abs(along.x), abs(along.y)) + 0.1 * strength + 0.02;
    vec2 span = along / slant * smoothstep(0.05, 0.14, strength) * pixel;
    vec4 inner = meanEitherWay(0.14 * span);
    vec4 outer = meanEitherWay(0.42 * span);

    // Past a corner the outer taps find something else, and then only the inner ones count.
    float mismatch = abs(outer.g - inner.g) / (strength + 1e-3);
    colour = mix(inner, outer, 0.5 * (1.0 - smoothstep(0.3, 0.6, mismatch)));
}
