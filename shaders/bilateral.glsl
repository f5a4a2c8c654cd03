// A joint bilateral filter over the visibility texture: an average of only the samples on one surface.
uniform sampler2D visibility;

// A sample's key and ambient visibility times its weight, then the weight, which is near 0 unless the sample
// lies within `tolerance` of the `expected` depth.
vec3 weightedSample(ivec2 pixel, float expected, float tolerance) {
    vec4 stored = texelFetch(visibility, clamp(pixel, ivec2(0), textureSize(visibility, 0) - 1), 0);
    float miss = (unpackDepth(stored.ba) - min(expected, far)) * (1.0 / tolerance);
    miss *= miss;
    return vec3(stored.rg, 1.0) / (1.0 + miss * miss);
}

// Divides a sum of weighted samples by its weight. A surface that no sample found is deep in a joint, and dark.
vec2 weightedMean(vec3 sum) {
    return (sum.xy + vec2(0.0, 3e-5)) / (sum.z + 1e-4);
}

// The mean over the block of interleaved samples round `pixel`. `slope` is the change of depth per sample.
vec2 blockMean(ivec2 pixel, float depth, vec2 slope, float tolerance) {
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < PATTERN * PATTERN; tap++) {
        ivec2 offset = ivec2(tap % PATTERN, tap / PATTERN) - (PATTERN - 1) / 2;
        sum += weightedSample(pixel + offset, depth + dot(slope, vec2(offset)), tolerance);
    }
    return weightedMean(sum);
}
