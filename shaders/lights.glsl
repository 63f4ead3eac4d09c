// Sums the lights of a fragment's tile. It decodes the structs of src/encoding/lights.rs.

#ifdef OD_LIGHTS

#ifdef OD_SHADOWS
const float OD_TURN = float(OD_PSEUDO_ANGLE_TURN);

// Rust twin: to_pseudo_angle.
float od_to_pseudo_angle(vec2 direction) {
    bool is_horizontal = abs(direction.x) >= abs(direction.y);
    vec2 in_face = is_horizontal ? direction : vec2(direction.y, -direction.x);
    float face_center = (is_horizontal ? 1.0 : 3.0) + (in_face.x > 0.0 ? 0.0 : 4.0);
    return face_center + in_face.y / in_face.x;
}

struct od_ShadowFilter {
    float radius; // in radians
    float depth_bias;
    float pixel_size;
};

// The fraction of a light that reaches `offset` from it, which must not be zero. It is
// percentage-closer filtering, integrated exactly over the spans under a box filter.
float od_compute_visibility(int map, int span_count, vec2 offset, float light_distance, od_ShadowFilter shadow_filter) {
    float depth = max(abs(offset.x), abs(offset.y));
    float pseudo_angles_per_radian = light_distance * light_distance / (depth * depth);
    float radians_per_pixel = shadow_filter.pixel_size / light_distance;
    float radius = clamp((shadow_filter.radius + 0.5 * radians_per_pixel) * pseudo_angles_per_radian, 1e-5, 1.0);
    float depth_per_pixel = depth * radians_per_pixel;
    depth *= max(1.0 - shadow_filter.depth_bias / light_distance, 0.0);

    float start = mod(od_to_pseudo_angle(offset) - radius, OD_TURN);
    float end = start + 2.0 * radius;
    float filter_width = end - start;
    int bucket = clamp(int(start * float(span_count) / OD_TURN), 0, span_count - 1);
    int index = int(od_fetch_stream(map + bucket).w);
    float lit_width = 0.0;
    while (start < end) {
        // Its end, inverse depth and slope.
        vec3 span = uintBitsToFloat(od_fetch_stream(map + index).xyz);
        float next_start = clamp(span.x, start, end);
        float width = next_start - start;
        float inverse_depth = span.y + span.z * (start + 0.5 * width - span.x);
        float edge_width = abs(span.z) * width * depth + abs(inverse_depth) * depth_per_pixel + 1e-9;
        lit_width += width * clamp((1.0 - depth * inverse_depth) / edge_width + 0.5, 0.0, 1.0);

        bool wraps = ++index == span_count;
        index = wraps ? 0 : index;
        start = next_start - (wraps ? OD_TURN : 0.0);
        end -= wraps ? OD_TURN : 0.0;
    }
    return lit_width / filter_width;
}
#endif

#ifdef OD_NORMAL_MAPS
// The normal in light space. The tangent frame comes from screen-space derivatives, so it follows
// any flip, rotation or mesh.
vec3 od_compute_normal(vec2 source_position, mat2 light_space_per_pixel) {
    mat2 texels_per_pixel = mat2(dFdx(source_position), dFdy(source_position));
    int slot = od_lighting.y;
    if (slot == 0) {
        return vec3(0.0, 0.0, 1.0);
    }
    vec2 last = vec2(od_unpack_u16x2(uint(od_source.w)));
    vec2 position = clamp(source_position, vec2(0.5), last + 0.5) + vec2(od_lighting.zw);
    vec2 piece_size = vec2(od_unpack_u16x2(od_find_piece(slot, position).y));
    vec4 texel = od_sample_image(od_Image(od_fetch_slot_links(slot).normal_map, vec2(0.0), piece_size), position);
    // Transparent texels are flat.
    vec3 normal = 2.0 * texel.rgb - texel.a + vec3(0.0, 0.0, 1.0 - texel.a);
    normal *= inversesqrt(max(dot(normal, normal), 1e-6));

    // The directions in which the source's x and y increase fastest. Green points up the image.
    mat2 gradients = transpose(texels_per_pixel * inverse(light_space_per_pixel));
    vec2 scale = inversesqrt(max(vec2(dot(gradients[0], gradients[0]), dot(gradients[1], gradients[1])), 1e-20));
    return vec3(gradients * (vec2(normal.x, -normal.y) * scale), normal.z);
}
#endif

// The index of the one bit that is set. GLSL 3.30 has no findLSB, so it reads a float's exponent.
int od_find_bit(uint bit) {
    return (floatBitsToInt(float(bit)) >> 23) - 127;
}

// Returns premultiplied `color`, multiplied by the light that reaches this fragment.
vec4 od_apply_lights(vec4 color, vec2 source_position) {
    int header = od_aux_offset + (od_lighting.x & ~int(OD_IGNORES_SHADOWS));
    uvec4 placement = od_fetch_stream(header + 1);
    od_Affine to_light_space = od_decode_affine(od_fetch_stream(header), placement.xy);
    vec2 position = od_transform_point(to_light_space, od_position);
    // Derivatives are undefined after a branch on the fragment's colour.
    mat2 light_space_per_pixel = to_light_space.axes * mat2(dFdx(od_position), dFdy(od_position));
#ifdef OD_NORMAL_MAPS
    vec3 normal = od_compute_normal(source_position, light_space_per_pixel);
#endif
    if (od_lighting.x == 0 || color.a == 0.0) {
        return color;
    }
#ifdef OD_SHADOWS
    vec2 shadow_settings = uintBitsToFloat(od_fetch_stream(header + 3).xy);
    float pixel_size = sqrt(abs(determinant(light_space_per_pixel)));
    od_ShadowFilter shadow_filter = od_ShadowFilter(shadow_settings.x, shadow_settings.y, pixel_size);
#endif

    const int SIDE = int(OD_LIGHT_GRID_SIDE);
    uvec4 ambient = od_fetch_stream(header + 2);
    vec3 brightness = uintBitsToFloat(ambient.rgb);
    int mask_texel_count = int(ambient.w);
    ivec2 tile = ivec2(clamp(position * uintBitsToFloat(placement.zw), 0.0, float(SIDE - 1)));
    int first_light = header + 4 + mask_texel_count * 2 * SIDE;
    for (int mask_index = 0; mask_index < mask_texel_count; ++mask_index) {
        int masks = header + 4 + mask_index * 2 * SIDE;
        uvec4 mask = od_fetch_stream(masks + tile.x) & od_fetch_stream(masks + SIDE + tile.y);
        while (mask != uvec4(0u)) {
            int word_index = mask.x != 0u ? 0 : mask.y != 0u ? 1 : mask.z != 0u ? 2 : 3;
            uvec4 lowest_bits = mask & (~mask + 1u) & (0u - uvec4(equal(ivec4(word_index), ivec4(0, 1, 2, 3))));
            mask ^= lowest_bits;
            int bit_index = od_find_bit(lowest_bits.x | lowest_bits.y | lowest_bits.z | lowest_bits.w);
            int light = first_light + 3 * (mask_index * 128 + word_index * 32 + bit_index);

            // Its position, inverse radius and inverse height.
            vec4 geometry = uintBitsToFloat(od_fetch_stream(light));
            vec2 offset = position - geometry.xy;
            float falloff = 1.0 - dot(offset * geometry.z, offset * geometry.z);
            if (falloff <= 0.0) {
                continue;
            }
            uvec4 emission = od_fetch_stream(light + 1);
            uvec4 cone = od_fetch_stream(light + 2);
            offset.x = dot(offset, offset) < 1e-12 ? 1e-5 : offset.x;
            float light_distance = length(offset);
            float in_cone = dot(offset, uintBitsToFloat(cone.xy)) / light_distance + uintBitsToFloat(cone.z);
            float factor = falloff * falloff * smoothstep(0.0, 1.0, in_cone);
#ifdef OD_NORMAL_MAPS
            // Lambert's law, relative to a flat surface.
            factor *= max(normal.z - dot(normal.xy, offset) * geometry.w, 0.0);
#endif
#ifdef OD_SHADOWS
            if (cone.w != 0u && factor > 0.0 && (od_lighting.x & int(OD_IGNORES_SHADOWS)) == 0) {
                int map = od_aux_offset + int(emission.w);
                factor *= od_compute_visibility(map, int(cone.w), offset, light_distance, shadow_filter);
            }
#endif
            brightness += uintBitsToFloat(emission.rgb) * factor;
        }
    }
    return vec4(clamp(color.rgb * brightness, 0.0, color.a), color.a);
}

#endif
