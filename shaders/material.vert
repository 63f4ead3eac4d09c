// Passes a scope's material to the fragment shader, and enlarges the quad by its margin.

#ifdef OD_MATERIALS

struct od_MaterialHeader {
    uint id;
    float margin;
};

// Returns the margin that it added to `quad`, in texels.
float apply_material(inout od_QuadInstance quad, od_Source source, od_Scope scope) {
    int aux_index = od_fetch_scope_shading(quad, scope).material;
    uvec4 texel = od_fetch_stream(od_aux_offset + aux_index);
    od_MaterialHeader header = od_MaterialHeader(texel.x, uintBitsToFloat(texel.y));
    bool can_grow = aux_index != 0 && quad.kind == OD_KIND_SPRITE && !scope.has_texel_grid;
    float margin = can_grow ? header.margin : 0.0;
    od_material = ivec3(aux_index == 0 ? 0 : od_aux_offset + aux_index + 1, header.id, margin > 0.0);

    if (margin > 0.0) {
        vec2 source_size = vec2(od_unpack_u16x2(source.packed_size));
        vec2 growth = 2.0 * margin * quad.size / (quad.is_transposed ? source_size.yx : source_size);
        quad.anchor = (quad.anchor * quad.size + 0.5 * growth) / (quad.size + growth);
        quad.size += growth;
    }
    return margin;
}

#endif
