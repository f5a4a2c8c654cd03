// Blends a picture over one of the same size. Like multisampling it averages the encoded colours, so that an
// edge keeps its place as a moving frame fades into a photograph.
uniform sampler2D picture;
uniform float weight;

out vec4 colour;

void main() {
    colour = vec4(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb, weight);
}
