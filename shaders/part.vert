// A wooden part. Each copy brings its placement and its place in its own log, as matrix rows.
#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 sheet;
layout(location = 3) in vec4 placeX;
layout(location = 4) in vec4 placeY;
layout(location = 5) in vec4 placeZ;
layout(location = 6) in vec4 logX;
layout(location = 7) in vec4 logY;
layout(location = 8) in vec4 logZ;
layout(location = 9) in vec4 early;
layout(location = 10) in vec4 late;
layout(location = 11) in vec4 figure;
layout(location = 12) in vec4 seed;

out vec3 worldNormal;
#ifdef SHADED
out vec3 world;
out vec3 logPoint;
out vec2 sheetPlace;
out float easing;  // 0 on a face, up to 1 on a chamfer
flat out vec3 fibre;
flat out mat4 species;
#endif

void main() {
    mat3x4 placement = mat3x4(placeX, placeY, placeZ);
    vec3 point = vec4(position, 1.0) * placement;
    worldNormal = vec4(normal, 0.0) * placement;
#ifdef FROM_LIGHT
    gl_Position = toLight * vec4(point, 1.0);
#else
    gl_Position = toClip * vec4(point, 1.0);
#endif
#ifdef SHADED
    world = point;
    logPoint = vec4(position, 1.0) * mat3x4(logX, logY, logZ);
    sheetPlace = sheet;
    vec3 lean = abs(normal);
    easing = 1.0 - smoothstep(0.95, 0.995, max(lean.x, max(lean.y, lean.z)));
    fibre = vec4(logZ.xyz, 0.0) * placement;
    species = mat4(early, late, figure, seed);
#endif
}
