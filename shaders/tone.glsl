// Tone mapping in the manner of Khronos PBR Neutral, which keeps hues true, and then sRGB encoding.
vec4 toneMap(vec3 light) {
    float darkest = min(min(light.r, light.g), min(light.b, 0.08));
    light -= 0.45 * (darkest - 6.25 * darkest * darkest);
    float peak = max(max(light.r, light.g), max(light.b, 0.76));
    float compressed = 1.0 - 0.0576 / (peak - 0.52);
    light = mix(light * (compressed / peak), vec3(compressed), 0.13 * (peak - compressed));
#ifdef FINE
    float dither = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
#else
    float dither = 0.0;
#endif
    vec3 root = sqrt(max(light, 0.0));  // two roots follow the sRGB curve closely, and cost less than a power
    return vec4(root * 0.677 + sqrt(root) * 0.427 - 0.104 + dither / 255.0, 1.0);
}
