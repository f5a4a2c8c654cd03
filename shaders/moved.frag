// Marks the pixels at which a mesh is in sight, that is, not behind the wood of the geometry pass.
#include "frame.glsl"

uniform sampler2D depths;
uniform vec2 targetSize;
out vec4 colour;

// The two passes sample at slightly different places, so a sloping surface needs some slack.
const float SLACK = 0.012;

void main() {
    float wood = linearDepth(textureLod(depths, gl_FragCoord.xy / targetSize, 0.0).r);
    if (linearDepth(gl_FragCoord.z) > wood * (1.0 + SLACK)) discard;
    colour = vec4(1.0);
}
