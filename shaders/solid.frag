// Writes ones, for passes that only mark a region or fill a depth buffer.
out vec4 colour;

void main() {
    colour = vec4(1.0);
}
