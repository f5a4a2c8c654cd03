// One mark: a line or a badge, whose width is in points on screen, or a parallelogram in the scene.
#include "frame.glsl"

uniform vec2 pictureSize;
uniform float pixelsPerPoint;

layout(location = 0) in vec2 corner;  // of the unit square: x runs along the mark, and y across it
// For each instance, the fields of MARK in viewer/scene/marks.py.
layout(location = 1) in vec3 start;
layout(location = 2) in vec3 end;
layout(location = 3) in vec3 side;
layout(location = 4) in vec2 widths;
layout(location = 5) in vec4 colourIn;
layout(location = 6) in float hiddenIn;
layout(location = 7) in float fadeDepthIn;
layout(location = 8) in float numberIn;

noperspective out vec2 across;  // pixels from the middle of the line, and half the mark's width
out float depth;
flat out vec4 tint;
flat out float hiddenOpacity;
flat out float fadeDepth;
flat out float number;
out vec2 inBadge;  // from -1 to 1

void main() {
    tint = colourIn;
    hiddenOpacity = hiddenIn;
    fadeDepth = fadeDepthIn;
    gl_Position = toClip * vec4(mix(start, end, corner.x) + side * corner.y, 1.0);
    depth = gl_Position.w;
    across = vec2(0.0, 1.0);
    number = numberIn;
    inBadge = corner * 2.0 - 1.0;
    if (number > 0.0) {
        across.y = 0.5 * widths.x * pixelsPerPoint;
        gl_Position.xy += inBadge * across.y * 2.0 / pictureSize * gl_Position.w;
    } else if (widths.x > 0.0) {
        // Core OpenGL has no wide lines, so the quad is widened here, with a pixel to spare for smoothing.
        vec4 from = toClip * vec4(start, 1.0);
        vec4 to = toClip * vec4(end, 1.0);
        vec2 heading = normalize((to.xy / to.w - from.xy / from.w) * pictureSize + 1e-6);
        float halfWidth = 0.5 * mix(widths.x, widths.y, corner.x) * pixelsPerPoint;
        across = vec2((corner.y * 2.0 - 1.0) * (halfWidth + 1.0), halfWidth);
        vec2 shift = vec2(-heading.y, heading.x) * across.x + heading * (corner.x - 0.5) * 0.3;
        gl_Position.xy += shift * 2.0 / pictureSize * gl_Position.w;
    }
}
