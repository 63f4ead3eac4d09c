// Shades one fragment of a quad. Every sample is clamped to the quad's own source, so a neighbour on
// the page cannot bleed in, however the quad is positioned or multisampled.

layout(location = 0) out vec4 od_color;
#ifdef OD_DUAL_SOURCE
// The target becomes od_color + od_target_factor * target.
layout(location = 0, index = 1) out vec4 od_target_factor;
#endif

// The fragment's position in texels from the source's top left.
vec2 od_compute_source_position() {
#ifdef OD_POINTS
    vec2 position = (gl_FragCoord.xy - od_window_to_texel.zw) * od_window_to_texel.xy;
#else
    vec2 position = od_texel;
#endif
#ifdef OD_TEXEL_GRID
    ivec2 fixed_point = ivec2(floor(position)) * od_pixel_to_texel.xy + od_pixel_to_texel.zw;
    position = od_pixel_to_texel.x == 0 ? position : od_fixed_to_float(fixed_point);
#endif
#ifdef OD_NINE_SLICES
    vec2 in_center = clamp(position, od_center_rect.xy, od_center_rect.zw);
    position = (position - in_center) + (od_center_rect.xy + (in_center - od_center_rect.xy) * od_center_scale);
#endif
#ifdef OD_USER_CODE
    // A shape's od_texel holds its own coordinates, and it shows only the white texel.
    position = od_is_shape_or_tile() ? vec2(0.5) : position;
#endif
    return position;
}

#ifdef OD_FILTERED
// 1 if window y runs down the canvas, else -1.
uniform float od_window_y_sign;

vec2 od_remove_edge_bias(vec2 position) {
    return position - (dFdx(position) + dFdy(position) * od_window_y_sign) * od_texel_bias;
}

// Where a bilinear sampler must read to give the quad's own filter.
vec2 od_apply_filter(vec2 position, vec2 texel_center) {
    vec2 unbiased = od_remove_edge_bias(position);
#ifdef OD_SHARP_FILTER
    vec2 step_x = dFdx(position);
    vec2 step_y = dFdy(position);
    // Blends two texels only across the one pixel that contains their shared edge.
    vec2 edge = floor(unbiased + 0.5);
    vec2 pixels_per_texel = inversesqrt(clamp(step_x * step_x + step_y * step_y, 1e-12, 1.0));
    vec2 smoothed = edge + clamp((unbiased - edge) * pixels_per_texel, -0.5, 0.5);
#ifdef OD_SHARP_BAKED_CHUNKS
    vec2 cell_start = floor(texel_center / od_cell_size) * od_cell_size;
    smoothed = clamp(smoothed, cell_start + 0.5, cell_start + od_cell_size - 0.5);
#endif
    texel_center = od_filter == OD_SHARP ? smoothed : texel_center;
#endif
    return od_filter == OD_LINEAR || od_filter > OD_SHARP ? unbiased : texel_center;
}
#endif

// `position` is clamped to the quad's source, and filtered already.
od_PagePoint od_locate_in_source(vec2 position) {
    od_PagePoint point = od_PagePoint(position + vec2(od_source.xy), od_source.z);
#ifdef OD_IMAGE_SOURCES
    if (point.page < 0) {
        point = od_locate(~point.page, point.position);
    }
#endif
    return point;
}

vec4 od_sample_source_at(vec2 position) {
    return od_sample_page(od_locate_in_source(position));
}

vec4 od_sample_source() {
    vec2 exact_position = od_compute_source_position();
    vec2 texel_center = floor(exact_position) + 0.5;
#ifdef OD_FILTERED
    texel_center = od_apply_filter(exact_position, texel_center);
#endif
#ifdef OD_DISTANCE_FIELDS
    float texels_per_pixel = od_compute_texels_per_pixel(exact_position);
#endif
#ifdef OD_MIPMAPS
    od_select_level_of_detail(exact_position);
    if (od_filter >= OD_MIPMAP) {
        return od_sample_mipmap(texel_center);
    }
#endif
    vec2 clamped = clamp(texel_center, vec2(0.5), vec2(od_unpack_u16x2(uint(od_source.w))) + 0.5);
    od_PagePoint point = od_locate_in_source(clamped);
#ifdef OD_TILE_LOOKUP
    if (od_tile_lookup != 0) {
        point = od_look_up_tile().point;
    }
#endif
    vec4 color = od_sample_page(point);
#ifdef OD_DISTANCE_FIELDS
    color = od_filter == OD_DISTANCE_FIELD ? vec4(od_compute_field_coverage(color, texels_per_pixel)) : color;
#endif
#ifdef OD_POINTS
    // The point's square may be larger than the quad. Blending a zero changes nothing.
    color = clamped == texel_center ? color : vec4(0.0);
#endif
    return color;
}

#ifdef OD_EFFECT
// Documented on `Effect`.
struct Fragment {
    vec4 color;
    vec4 texel;
    vec4 tint;
    vec2 texel_position;
    vec2 position;
    vec4 params;
};

vec4 effect(Fragment fragment);

// In a nine-slice it counts from the slice's corner, as it does when each slice is a quad.
vec2 od_compute_texel_position() {
#ifdef OD_TILE_LOOKUP
    if (od_tile_lookup != 0) {
        return od_look_up_tile().position;
    }
#endif
    vec2 position = od_compute_source_position();
#ifdef OD_NINE_SLICES
    position -= od_center_rect.xy * step(od_center_rect.xy, od_texel);
    position -= (od_center_rect.zw - od_center_rect.xy) * od_center_scale * step(od_center_rect.zw, od_texel);
#endif
    return position + od_texel_offset;
}
#endif

#ifdef OD_MATERIALS
vec4 od_apply_material(vec4 color);
#endif

void main() {
#ifdef OD_UNTEXTURED
    vec4 texel = vec4(1.0);
#else
    vec4 texel = od_sample_source();
#endif
#ifdef OD_MATERIALS
    texel = od_apply_material(texel);
#endif
    vec4 color = texel * od_tint;
#ifdef OD_FLASH
    color.rgb = mix(color.rgb, od_flash.rgb * color.a, od_flash.a);
#endif
#ifdef OD_LIGHTS
    color = od_apply_lights(color, od_compute_source_position());
#endif
#ifdef OD_EFFECT
    color = effect(Fragment(
        od_unpremultiply(color), od_unpremultiply(texel), od_unpremultiply(od_tint),
        od_compute_texel_position(), od_position, od_fetch_effect_params(od_scope_aux_index)));
    color = clamp(color, 0.0, 1.0);
    color.rgb *= color.a;
#endif
#ifdef OD_SRGB_DECODE
    vec3 encoded = od_unpremultiply(color).rgb;
    vec3 curve = pow((encoded + 0.055) / 1.055, vec3(2.4));
    color.rgb = mix(curve, encoded / 12.92, lessThan(encoded, vec3(0.04045))) * color.a;
#endif
#if defined(OD_SHAPES) || defined(OD_PATHS)
    color *= od_compute_own_coverage();
#endif
#ifdef OD_CLIP_FRAGMENTS
    float clip_coverage = od_compute_clip_coverage();
    if (clip_coverage <= 0.0) {
        discard;
    }
#ifdef OD_MASKS
    color *= clip_coverage;
#endif
#endif
#ifdef OD_LATE_BLEND
    color.a = od_blend == OD_BLEND_ADDITIVE ? 0.0 : color.a;
#endif
#ifdef OD_DUAL_SOURCE
    vec4 target_factor = od_blend == OD_BLEND_SCREEN ? 1.0 - color : vec4(1.0 - color.a);
    od_target_factor = od_blend == OD_BLEND_MULTIPLY ? target_factor + color : target_factor;
    color = od_blend == OD_BLEND_MULTIPLY || od_blend == OD_BLEND_ERASE ? vec4(0.0) : color;
#endif
    od_color = color;
}
