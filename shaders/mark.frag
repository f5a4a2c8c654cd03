// Draws a mark with smooth edges, and dims it by the thickness of the wood in front of it.
#include "frame.glsl"

uniform sampler2D depths;
uniform sampler2D stampSheet;
uniform vec2 pictureSize;

noperspective in vec2 across;
in float depth;
flat in vec4 tint;
flat in float hiddenOpacity;
flat in float fadeDepth;
flat in float number;
in vec2 inBadge;
out vec4 colour;

const float STAMP_COLUMNS = 11.0;  // as in viewer/scene/surfaces.py

// A disc with a pale rim, and its number from the stamp sheet.
vec4 badge() {
    const vec3 PALE = vec3(1.0, 0.96, 0.89);
    float row = floor((number + 0.5) / STAMP_COLUMNS);
    vec2 inCell = clamp(0.5 + inBadge * vec2(0.66, -0.66), 0.02, 0.98);
    float ink = texture(stampSheet, (vec2(number - row * STAMP_COLUMNS, row) + inCell) / STAMP_COLUMNS, -0.7).r;
    vec3 face = mix(tint.rgb, dot(tint.rgb, vec3(1.0)) > 1.5 ? vec3(0.1, 0.07, 0.05) : PALE, ink);
    float fromEdge = (1.0 - length(inBadge)) * across.y;  // pixels
    float rim = clamp(0.14 * across.y + 1.0 - fromEdge, 0.0, 1.0);
    return vec4(mix(face, PALE, rim), clamp(fromEdge, 0.0, 1.0));
}

void main() {
    float behind = depth - linearDepth(textureLod(depths, gl_FragCoord.xy / pictureSize, 0.0).r);
    // A mark on a sloping face must not be hidden by that face: allow two pixels of the depth texture.
    float slack = 2.0 * depth / (focalLength * float(textureSize(depths, 0).y));
    float covered = smoothstep(0.05 + slack, 0.12 + 2.0 * slack, behind);
    // A fading mark dims partly as soon as it is covered, so that the edge of the wood in front shows.
    float buried = covered * mix(0.45, 1.0, min(behind / max(fadeDepth, 1e-3), 1.0));
    float coverage = clamp(across.y + 0.5 - abs(across.x), 0.0, 1.0);
    vec4 plain = vec4(tint.rgb, tint.a * coverage * mix(1.0, hiddenOpacity, buried));
    vec4 numbered = badge();  // outside any branch, as its texture lookup needs derivatives
    colour = number > 0.0 ? numbered : plain;
}
