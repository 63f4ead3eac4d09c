// Burns a sprite away from its centre, behind a ragged glowing edge.
// `params.x` is the progress, from 0 (intact) to 1 (gone).

vec4 material(Surface surface) {
    vec2 texel = floor(surface.texel_position);
    vec2 offset = 2.0 * texel / surface.size - 1.0;
    // Interleaved gradient noise.
    float noise = fract(52.9829 * fract(dot(texel, vec2(0.06711, 0.00584))));
    float height = 0.6 * dot(offset, offset) + 0.15 * noise + 0.12 - surface.params.x;
    vec3 color = mix(vec3(1.0, 0.8, 0.3) * surface.color.a, surface.color.rgb, step(0.12, height));
    return vec4(color, surface.color.a) * step(0.0, height);
}
