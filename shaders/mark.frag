#include "frame.glsl"

uniform sampler2D depths;
uniform vec2 pictureSize;

noperspective in vec2 across;
in float depth;
flat in vec4 tint;
flat in float hiddenOpacity;
out vec4 colour;

void main() {
    float wood = depthFromBuffer(textureLod(depths, gl_FragCoord.xy / pictureSize, 0.0).r);
    float slack = 3.0 * depth / (focalLength * float(textureSize(depths, 0).y));  // three pixels of wood
    float hidden = smoothstep(0.05 + slack, 0.12 + 2.0 * slack, depth - wood);
    float cover = clamp(across.y + 0.5 - abs(across.x), 0.0, 1.0);
    colour = vec4(tint.rgb, tint.a * cover * mix(1.0, hiddenOpacity, hidden));
}
