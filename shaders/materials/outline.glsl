// Dilates the sprite's alpha by a disc, and draws the sprite over the result.

uniform vec4 color;
uniform float width;

vec4 material(Surface surface) {
    float radius = min(width, 16.0);
    int reach = int(ceil(radius));
    float coverage = 0.0;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            // At a width of 1 this is the four adjacent texels, as pixel art is outlined.
            float weight = clamp(4.0 * (radius - length(vec2(x, y))) + 1.0, 0.0, 1.0);
            coverage = max(coverage, weight * sample_sprite(surface.texel_position + vec2(x, y)).a);
        }
    }
    coverage *= reach > 0 ? color.a : 0.0;
    return surface.color + vec4(color.rgb, 1.0) * coverage * (1.0 - surface.color.a);
}
