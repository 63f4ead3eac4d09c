// One axis of a Gaussian blur, in pixels of the target.

uniform vec2 direction;
// Three standard deviations.
uniform float radius;

vec4 material(Surface surface) {
    vec2 stride = direction * surface.footprint;
    vec4 sum = vec4(0.0);
    float weight_sum = 0.0;
    for (float tap = -ceil(radius); tap <= ceil(radius); tap++) {
        float weight = exp(-4.5 * tap * tap / max(radius * radius, 1e-6));
        sum += weight * sample_sprite(clamp(surface.texel_position + tap * stride, vec2(0.5), surface.size - 0.5));
        weight_sum += weight;
    }
    return sum / weight_sum;
}
