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
    float rising = luma(pixel * vec2(1.5, 1.5)) - luma(pixel * vec2(-1.5, -1.5));
    float falling = luma(pixel * vec2(1.5, -1.5)) - luma(pixel * vec2(-1.5, 1.5));
    vec2 along = vec2(falling - rising, rising + falling);  // the gradient, turned by a right angle

    // An edge that is nearly level or upright has long steps, and needs a long blur. Faint ones get none.
    float strength = max(abs(along.x), abs(along.y));
    float slant = 0.3 * min(abs(along.x), abs(along.y)) + 0.12 * strength + 1e-3;
    vec2 span = along / slant * smoothstep(0.08, 0.2, strength) * pixel;
    vec4 inner = meanEitherWay(0.13 * span);
    vec4 outer = meanEitherWay(0.39 * span);

    // Past a corner, or across a stamped number, the taps find something else. Then they do not count.
    vec4 middle = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    vec2 mismatch = abs(vec2(outer.g - inner.g, inner.g - middle.g)) / (strength + 1e-3);
    vec2 trust = 1.0 - smoothstep(vec2(0.2, 0.45), vec2(0.45, 0.8), mismatch);
    colour = mix(middle, mix(inner, outer, 0.5 * trust.x), trust.y);
}
