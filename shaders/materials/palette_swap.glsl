// Searches the palette's first row for the texel's colour.

uniform Image palette;
uniform float row;

vec4 material(Surface surface) {
    float alpha = surface.color.a;
    float column = -1.0;
    for (float x = palette.size.x - 0.5; x > 0.0; x--) {
        // Compared premultiplied, which is how a translucent texel was rounded.
        vec3 error = abs(unpremultiply(sample_image(palette, vec2(x, 0.5))).rgb * alpha - surface.color.rgb);
        column = all(lessThan(error, vec3(0.9 / 255.0))) ? x : column;
    }
    return column < 0.0 ? surface.color : sample_image(palette, vec2(column, row + 0.5)) * alpha;
}
