// Draws a mark with smooth edges, and dims it by the thickness of the wood in front of it.
#include "frame.glsl"

uniform sampler2D depths;
uniform vec2 pictureSize;

noperspective in vec2 across;
in float depth;
flat in vec4 tint;
flat in float hiddenOpacity;
flat in float fadeDepth;
out vec4 colour;

void main() {
    float behind = depth - linearDepth(textureLod(depths, gl_FragCoord.xy / pictureSize, 0.0).r);
    // A mark on a sloping face must not be hidden by that face: allow three pixels of the depth texture.
    float slack = 3.0 * depth / (focalLength * float(textureSize(depths, 0).y));
    float covered = smoothstep(0.05 + slack, 0.12 + 2.0 * slack, behind);
    // A fading mark dims partly as soon as it is covered, so that the edge of the wood in front shows.
    float buried = covered * mix(0.45, 1.0, min(behind / max(fadeDepth, 1e-3), 1.0));
    float coverage = clamp(across.y + 0.5 - abs(across.x), 0.0, 1.0);
    colour = vec4(tint.rgb, tint.a * coverage * mix(1.0, hiddenOpacity, buried));
}
