// Copies a picture, enlarging it with bilinear filtering if the target is larger.
uniform sampler2D picture;

in vec2 place;
out vec4 colour;

void main() {
    colour = textureLod(picture, place, 0.0);
}
