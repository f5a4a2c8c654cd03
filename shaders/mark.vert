// A line of a width in pixels, or a patch. viewer/space/marks.py gives the layout.
#include "frame.glsl"

uniform vec2 pictureSize;
uniform float pixelsPerPoint;

layout(location = 0) in vec4 start;
layout(location = 1) in vec4 end;
layout(location = 2) in vec4 spread;
layout(location = 3) in vec4 paint;

noperspective out vec2 across;  // pixels from the middle of the line, and its half width
out float depth;
flat out vec4 tint;
flat out float hiddenOpacity;

void main() {
    float along = float(gl_VertexID & 1), side = float(gl_VertexID >> 1);
    tint = paint;
    hiddenOpacity = spread.w;
    vec4 point = mix(start, end, along);
    gl_Position = toClip * vec4(point.xyz + spread.xyz * side, 1.0);
    depth = gl_Position.w;
    across = vec2(0.0, 1.0);
    if (start.w > 0.0) {
        vec4 from = toClip * vec4(start.xyz, 1.0), to = toClip * vec4(end.xyz, 1.0);
        vec2 heading = normalize((to.xy / to.w - from.xy / from.w) * pictureSize + 1e-6);
        float halfWidth = 0.5 * point.w * pixelsPerPoint;
        across = vec2((side * 2.0 - 1.0) * (halfWidth + 1.0), halfWidth);
        vec2 shift = vec2(-heading.y, heading.x) * across.x + heading * (along - 0.5) * 0.3;
        gl_Position.xy += shift * 2.0 / pictureSize * gl_Position.w;
    }
}
