// What is left of each light once shadows and neighbours have had their effect. `visible` holds the shares of
// the key light and of the ambient light that visibility.frag found.
#include "illumination.glsl"

struct Arrival {
    float key;     // the share of the key light
    float open;    // the share of the ambient light
    vec3 bounced;  // from the neighbours
};

// `bounce` is a texel of the bounces texture. With none, the neighbours count as a typical wood.
Arrival arrival(vec2 visible, vec4 bounce) {
    const vec3 TYPICAL = vec3(0.17, 0.11, 0.06);
    vec3 neighbours = (bounce.rgb * MOST_RADIANCE + 0.03 * TYPICAL) / (bounce.a + 0.03);
    // What hides the sky gives its own light instead. Deep in a crevice it has little to give.
    vec3 bounced = neighbours * (1.0 - visible.y) * visible.y * 1.35;
    return Arrival(visible.x * mix(0.3, 1.0, visible.y), visible.y * visible.y * visible.y, bounced);
}
