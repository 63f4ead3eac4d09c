// Sways each row of a repeating sprite, by whole texels.

uniform float phase;

vec4 material(Surface surface) {
    float row_angle = 6.2831853 * floor(surface.texel_position.y) / surface.size.y;
    vec2 shift = vec2(floor(2.5 * sin(phase + 3.0 * row_angle)), 0.0);
    return sample_sprite(mod(surface.texel_position + shift, surface.size));
}
