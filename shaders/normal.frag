in vec3 worldNormal;
out vec4 colour;

void main() {
    colour = vec4(worldNormal * 0.5 + 0.5, 1.0);
}
