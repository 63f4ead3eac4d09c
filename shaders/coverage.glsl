// What multiplies a fragment's colour: the coverage of its own shape, and that of its scope's clips.

bool od_is_shape_or_tile() {
    bool result = false;
#ifdef OD_SHAPES
    result = od_shape.x > 0.0;
#endif
#ifdef OD_PATHS
    result = result || od_shape_details.x != 0u;
#endif
    return result;
}

#if defined(OD_SHAPES) || defined(OD_PATHS)
float od_compute_own_coverage() {
    float coverage = 1.0;
#ifdef OD_SHAPES
    mat2 steps = mat2(dFdx(od_texel), dFdy(od_texel));
    od_Shape shape = od_Shape(od_shape.xy, od_shape.z, uint(od_shape.w), 0.0, 0.0);
#ifdef OD_STYLED_SHAPES
    shape.thickness = uintBitsToFloat(od_shape_details.z);
    shape.blur = uintBitsToFloat(od_shape_details.w);
#endif
    if (shape.half_size.x > 0.0) {
        coverage = od_compute_shape_coverage(shape, od_texel, steps);
    }
#endif
#ifdef OD_PATHS
    if (od_shape_details.x != 0u) {
        coverage = od_compute_tile_coverage(od_shape_details, floor(od_texel));
    }
#endif
    return coverage;
}
#endif

#ifdef OD_CLIP_FRAGMENTS
bool od_is_inside(vec2 point, vec2 least, vec2 greatest) {
    return all(greaterThanEqual(point, least)) && all(lessThan(point, greatest));
}

#ifdef OD_MASKS
// `first` and `second` are the texels that follow the node. The columns of `steps` are the
// screen-space derivatives of od_position.
float od_compute_mask_coverage(od_ClipNode node, uvec4 first, uvec4 second, mat2 steps) {
    float bias = (node.flags & OD_CLIP_UNBIASED) != 0u ? OD_EDGE_BIAS : 0.0;
    vec2 point = od_transform_point(node.from_canvas, od_position - bias);
    float coverage = 0.0;
    if ((node.flags & OD_CLIP_SHAPE) != 0u) {
        coverage = od_compute_shape_coverage(od_decode_shape(first, second), point, node.from_canvas.axes * steps);
    }
#ifdef OD_IMAGES
    vec3 size_and_opacity = uintBitsToFloat(second.xyz);
    if ((node.flags & OD_CLIP_IMAGE) != 0u && od_is_inside(point, vec2(0.0), size_and_opacity.xy)) {
        od_Image image = od_Image(int(first.x), vec2(0.0), size_and_opacity.xy);
        coverage = od_sample_image(image, point).a * size_and_opacity.z;
    }
#endif
#ifdef OD_PATHS
    vec2 pixel = floor(point / dot(uintBitsToFloat(second.xyz), vec3(od_position, 1.0)));
    vec2 cell = floor(pixel / float(OD_PATH_TILE_SIZE));
    if ((node.flags & OD_CLIP_PATH) != 0u && od_is_inside(cell, vec2(0.0), vec2(first.xy))) {
        int cell_index = int(cell.y) * int(first.x) + int(cell.x);
        int tile_index = int(od_fetch_stream(od_aux_offset + int(first.z) + (cell_index >> 2))[cell_index & 3]);
        uvec4 tile = tile_index == 0 ? uvec4(0u) : od_fetch_stream(od_aux_offset + tile_index);
        coverage = od_compute_tile_coverage(tile, pixel - cell * float(OD_PATH_TILE_SIZE));
    }
#endif
    return (node.flags & OD_CLIP_INVERTED) != 0u ? 1.0 - coverage : coverage;
}
#endif

float od_compute_clip_coverage() {
    float coverage = float(od_is_inside(od_position, od_clip_rect.xy, od_clip_rect.zw));
#ifdef OD_MASKS
    mat2 steps = mat2(dFdx(od_position), dFdy(od_position));
#endif
#ifdef OD_CLIP_CHAIN
    for (int aux_index = od_clip_chain; aux_index != 0;) {
        od_ClipNode node = od_fetch_clip_node(aux_index);
        float node_coverage = float(od_is_inside(od_transform_point(node.from_canvas, od_position), vec2(0.0), vec2(1.0)));
#ifdef OD_MASKS
        if (node.flags != 0u) {
            int offset = od_aux_offset + aux_index;
            node_coverage = od_compute_mask_coverage(node, od_fetch_stream(offset + 2), od_fetch_stream(offset + 3), steps);
        }
#endif
        coverage *= node_coverage;
        aux_index = node.next;
    }
#endif
    return coverage;
}
#endif
