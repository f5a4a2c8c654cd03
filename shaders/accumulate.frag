// Adds a sample to an exposure, by blending. Squares stand in for linear light, which is what must be averaged.
uniform sampler2D picture;
uniform float weight;

out vec4 colour;

void main() {
    vec3 encoded = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
    colour = vec4(encoded * encoded, weight);
}
