// What a material's code can call. `Material` documents it.

#ifdef OD_MATERIALS

struct Surface {
    vec4 color;
    vec2 texel_position;
    vec2 size;
    vec2 footprint;
    vec2 position;
    vec4 params;
};

struct Image {
    vec2 size;
    vec2 od_trimmed_offset;
    od_Image od_trimmed;
};

Image od_decode_image(uvec4 texel) {
    od_Image trimmed = od_Image(int(texel.x), vec2(0.0), vec2(od_unpack_u16x2(texel.w)));
    return Image(vec2(od_unpack_u16x2(texel.y)), vec2(od_unpack_u16x2(texel.z)), trimmed);
}

bool od_is_within(vec2 position, vec2 size) {
    return all(greaterThanEqual(position, vec2(0.0))) && all(lessThan(position, size));
}

vec2 od_get_source_size() {
    return vec2(od_unpack_u16x2(uint(od_source.w))) + 1.0;
}

vec4 unpremultiply(vec4 color) {
    return od_unpremultiply(color);
}

vec4 sample_image(Image image, vec2 texel_position) {
    vec2 position = clamp(texel_position, vec2(0.5), image.size - 0.5) - image.od_trimmed_offset;
    return od_is_within(position, image.od_trimmed.size) ? od_sample_image(image.od_trimmed, position) : vec4(0.0);
}

vec4 sample_sprite(vec2 texel_position) {
    vec2 size = od_get_source_size();
    vec2 filtered = floor(texel_position) + 0.5;
#ifdef OD_FILTERED
    filtered = od_filter == OD_LINEAR ? texel_position : filtered;
#endif
    vec4 color = od_sample_source_at(clamp(filtered, vec2(0.5), size - 0.5));
#ifdef OD_MIPMAPS
    if (od_filter >= OD_MIPMAP) {
        color = od_sample_mipmap(texel_position);
    }
#endif
    return od_is_within(texel_position, size) ? color : vec4(0.0);
}

// Generated: it selects the material by `id`.
vec4 od_call_material(uint id, Surface surface, int parameter_offset);

vec4 od_apply_material(vec4 color) {
    vec2 position = od_compute_source_position();
    vec2 size = od_get_source_size();
    // Derivatives are undefined inside the branch.
    vec2 footprint = vec2(length(vec2(dFdx(position.x), dFdy(position.x))), length(vec2(dFdx(position.y), dFdy(position.y))));
#ifdef OD_FILTERED
    // The edge bias breaks ties between nearest texels, but would blur a linear sample.
    vec2 unbiased = od_remove_edge_bias(position);
    position = od_filter == OD_LINEAR || od_filter >= OD_MIPMAP ? unbiased : position;
#endif
    if (od_material.x == 0) {
        return color;
    }
    bool is_in_margin = od_material.z != 0 && !od_is_within(position, size);
    Surface surface = Surface(is_in_margin ? vec4(0.0) : color, position, size, footprint, od_position, od_fetch_effect_params(od_scope_aux_index));
    return clamp(od_call_material(uint(od_material.y), surface, od_material.x), 0.0, 1.0);
}

#endif
