// Blends the mean that accumulate.frag has kept over the picture.
uniform sampler2D picture;
uniform float weight;

out vec4 colour;

void main() {
    colour = vec4(sqrt(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb), weight);
}
