// Trilinear filtering of an image source, whose levels are linked from slot to slot.
// src/atlas/mipmap.rs defines the levels.

#ifdef OD_MIPMAPS

// The texels of one level that were computed from the source's rectangle alone.
struct od_MipLevel {
    int slot;
    ivec2 start;
    ivec2 end;
    float scale;
};

vec4 od_sample_level(od_MipLevel level, vec2 image_position) {
    vec2 position = clamp(image_position * level.scale, vec2(level.start) + 0.5, vec2(level.end) - 0.5);
    return od_sample_page(od_locate(level.slot, position));
}

// The level at which a texel is as long as this fragment's longer side.
float od_level_of_detail;

// It takes derivatives, so control flow must be uniform.
void od_select_level_of_detail(vec2 position) {
    vec2 step_x = dFdx(position);
    vec2 step_y = dFdy(position);
    od_level_of_detail = 0.5 * log2(max(max(dot(step_x, step_x), dot(step_y, step_y)), 1.0));
}

// `position` is in texels from the source's top left.
vec4 od_sample_mipmap(vec2 position) {
    ivec2 end = od_source.xy + od_unpack_u16x2(uint(od_source.w)) + 1;
    ivec2 ends_at_edge = ivec2(od_filter, od_filter >> 1) & 1;
    od_MipLevel finer = od_MipLevel(~od_source.z, od_source.xy, end, 1.0);
    od_MipLevel coarser = finer;
    float weight = 0.0;
    for (float remaining = od_level_of_detail; remaining > 0.0; remaining -= 1.0) {
        finer = coarser;
        od_MipLevel next = od_MipLevel(
            od_fetch_slot_links(finer.slot).next_level,
            (finer.start + 1) >> 1, (finer.end + ends_at_edge) >> 1, finer.scale * 0.5);
        if (next.slot == 0 || any(greaterThanEqual(next.start, next.end))) {
            break;
        }
        coarser = next;
        weight = min(remaining, 1.0);
    }
    position += vec2(od_source.xy);
    return mix(od_sample_level(finer, position), od_sample_level(coarser, position), weight);
}

#endif
