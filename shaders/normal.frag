// The geometry pass: stores each pixel's normal, beside the depth that the depth buffer keeps.
in vec3 worldNormal;
out vec4 colour;

void main() {
    colour = vec4(worldNormal * 0.5 + 0.5, 1.0);
}
