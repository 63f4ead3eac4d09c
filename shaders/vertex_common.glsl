// What sprite.vert and point.vert share.

uniform mat4 od_projection;
uniform vec4 od_viewport;
// False in a projected view, where canvas units are not pixels.
uniform bool od_snaps_to_subpixels;

// Maps a point of the quad to a point of its source, both as fractions of the size.
vec2 apply_flip(od_QuadInstance quad, vec2 fraction) {
    vec2 mirrored = mix(fraction, 1.0 - fraction, quad.is_mirrored);
    return quad.is_transposed ? mirrored.yx : mirrored;
}

vec2 snap_to_subpixel(vec2 position) {
    return od_snaps_to_subpixels ? floor(position * OD_SUBPIXEL_COUNT + 0.5) / OD_SUBPIXEL_COUNT : position;
}

void write_source_and_tint(od_QuadInstance quad, od_Source source, uint tint) {
    od_source = ivec4(source.origin, source.page, source.packed_size - 0x10001u);

    vec4 color = od_unpack_rgba8(tint);
#ifdef OD_LATE_BLEND
    od_tint = vec4(color.rgb, 1.0) * color.a;
    od_blend = quad.blend;
#else
    od_tint = vec4(color.rgb, quad.blend == OD_BLEND_ADDITIVE ? 0.0 : 1.0) * color.a;
#endif
#ifdef OD_FLASH
    od_flash = od_unpack_rgba8(source.flash);
#endif
}
