// Reads the geometry pass. The table is not drawn in that pass: it is wherever there is no wood.
#include "frame.glsl"

uniform sampler2D depths;
uniform sampler2D normals;
uniform float sampleStep;  // pixels of the geometry pass from one visibility sample to the next

struct SurfacePoint {
    vec2 place;  // in the picture, from 0 to 1
    vec3 ray;
    float depth;
    vec3 normal;
};

// The surface that one pixel of a visibility texture stands for.
SurfacePoint surfaceAt(ivec2 pixel) {
    ivec2 source = min(ivec2(vec2(pixel) * sampleStep), textureSize(depths, 0) - 1);
    float stored = texelFetch(depths, source, 0).r;
    bool isWood = stored < 1.0;
    SurfacePoint surface;
    surface.place = (vec2(source) + 0.5) / vec2(textureSize(depths, 0));
    surface.ray = rayThrough(surface.place);
    surface.depth = isWood ? linearDepth(stored) : tableDepth(surface.ray);
    surface.normal = isWood ? normalize(texelFetch(normals, source, 0).xyz - 0.5) : vec3(0.0, 0.0, 1.0);
    return surface;
}
