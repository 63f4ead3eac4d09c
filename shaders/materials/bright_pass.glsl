// Keeps the light above a threshold. It averages four samples, since the target may be smaller.

uniform float threshold;

vec4 material(Surface surface) {
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = (vec2(corner & 1, corner >> 1) - 0.5) * 0.5 * surface.footprint;
        vec3 color = sample_sprite(surface.texel_position + offset).rgb;
        float brightness = max(max(color.r, color.g), color.b);
        sum += color * clamp((brightness - threshold) / max(1.0 - threshold, 1e-6), 0.0, 1.0);
    }
    // An alpha of zero adds light under normal blending.
    return vec4(0.25 * sum, 0.0);
}
