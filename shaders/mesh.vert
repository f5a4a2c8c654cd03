// One instance of a mesh. FROM_LIGHT draws it into the shadow map, and SHADED passes its material on.
#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 stampPlaceIn;
// For each instance: the rows of its placement, then the fields of MATERIAL in viewer/scene/woods.py.
layout(location = 3) in vec4 placementX;
layout(location = 4) in vec4 placementY;
layout(location = 5) in vec4 placementZ;
layout(location = 6) in vec4 toLogX;
layout(location = 7) in vec4 toLogY;
layout(location = 8) in vec4 toLogZ;
layout(location = 9) in vec3 earlyIn;
layout(location = 10) in vec3 lateIn;
layout(location = 11) in vec4 figureIn;
layout(location = 12) in vec3 finishIn;

invariant gl_Position;  // later passes test against the depths of earlier ones
centroid out vec3 worldNormal;  // or multisampling would extrapolate it beyond a thin chamfer
#ifdef SHADED
centroid out vec3 worldPoint;
out vec3 logPoint;
out vec3 logNormal;
out vec2 stampPlace;
out float chamfer;   // 0 on a face, and up to 1 on a chamfer
flat out vec3 fibre;  // the direction of the grain
flat out vec3 early;
flat out vec3 late;
flat out vec4 figure;
flat out vec3 finish;
#endif

void main() {
    mat3x4 placement = mat3x4(placementX, placementY, placementZ);
    vec3 point = vec4(position, 1.0) * placement;
    worldNormal = vec4(normal, 0.0) * placement;
#ifdef FROM_LIGHT
    gl_Position = toShadowMap * vec4(point, 1.0);
#else
    gl_Position = toClip * vec4(point, 1.0);
#endif
#ifdef SHADED
    worldPoint = point;
    logPoint = vec4(position, 1.0) * mat3x4(toLogX, toLogY, toLogZ);
    logNormal = vec4(normal, 0.0) * mat3x4(toLogX, toLogY, toLogZ);
    stampPlace = stampPlaceIn;
    vec3 lean = abs(normal);
    chamfer = 1.0 - smoothstep(0.95, 0.995, max(lean.x, max(lean.y, lean.z)));
    fibre = vec4(toLogZ.xyz, 0.0) * placement;
    early = earlyIn;
    late = lateIn;
    figure = figureIn;
    finish = finishIn;
#endif
}
