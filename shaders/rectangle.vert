// A rectangle of the target, at the far plane. Each instance is one rectangle.
layout(location = 0) in vec2 corner;     // of the unit square
layout(location = 1) in vec4 rectangle;  // left, bottom, right and top, from 0 to 1

out vec2 place;

void main() {
    place = mix(rectangle.xy, rectangle.zw, corner);
    gl_Position = vec4(place * 2.0 - 1.0, 1.0, 1.0);
}
