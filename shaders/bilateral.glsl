// A joint bilateral filter over the visibility texture: an average of only the samples on one surface.
uniform sampler2D visibility;

// A sample's key and ambient visibility times its weight, then the weight, which is near 0 unless the sample
// lies at about the `expected` depth. The sparser the samples, the more they may differ.
vec3 weightedSample(ivec2 pixel, float expected) {
    ivec2 size = textureSize(visibility, 0);
    float tolerance = focusDepth * clamp(1.2 / float(size.y), 0.0012, 0.004);
    vec4 stored = texelFetch(visibility, clamp(pixel, ivec2(0), size - 1), 0);
    float miss = (unpackDepth(stored.ba) - min(expected, far)) * (1.0 / tolerance);
    miss *= miss;
    return vec3(stored.rg, 1.0) / (1.0 + miss * miss);
}

// Divides a sum of weighted samples by its weight. A surface that no sample found is deep in a joint, and dark.
vec2 weightedMean(vec3 sum) {
    return (sum.xy + vec2(0.0, 3e-5)) / (sum.z + 1e-4);
}
