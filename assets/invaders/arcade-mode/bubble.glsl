// A shield: a sphere with a bright rim and a rising band, computed per texel. The tint colours it.
// `params.x` is the band's phase, in turns.

vec4 material(Surface surface) {
    vec2 offset = 2.0 * (floor(surface.texel_position) + 0.5) / surface.size - 1.0;
    float radius_squared = dot(offset, offset);
    float band = step(0.8, fract(0.5 * offset.y + surface.params.x));
    return vec4(step(radius_squared, 1.0) * (0.08 + 0.14 * band + 0.8 * radius_squared * radius_squared * radius_squared));
}
