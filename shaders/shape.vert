// The corners of shapes and of path tiles.

#if defined(OD_SHAPES) || defined(OD_PATHS)

// Snaps, clips and biases a corner, as sprite.vert does.
vec2 finish_corner(vec2 position, vec4 clip_rect, float edge_bias) {
    position = snap_to_subpixel(position);
#ifdef OD_CLIP_CORNERS
    position = clamp(position, clip_rect.xy, clip_rect.zw);
#endif
    return position - edge_bias;
}

#endif

#ifdef OD_SHAPES

// The derivative of window pixels with respect to the canvas, apart from the sign of y.
mat2 compute_canvas_jacobian(vec2 position, float z) {
    vec4 clip = od_projection * vec4(position, z, 1.0);
    mat2 jacobian = mat2(
        (od_projection[0].xy * clip.w - clip.xy * od_projection[0].w) * od_viewport.zw,
        (od_projection[1].xy * clip.w - clip.xy * od_projection[1].w) * od_viewport.zw);
    return od_snaps_to_subpixels || clip.w <= 0.0 ? mat2(1.0) : jacobian * (0.5 / (clip.w * clip.w));
}

// Computes a corner of the quad around a shape and its anti-aliased edge. Returns it on the canvas in
// xy, and in the shape's own coordinates in zw. `direction` is that of quad.rotation.
vec4 compute_shape_corner(
    od_InstanceRange range, od_QuadInstance quad, od_Scope scope, vec2 corner, vec2 direction, vec4 clip_rect,
    float edge_bias
) {
    od_Shape shape = od_Shape(0.5 * quad.size, quad.rotation, quad.is_mirrored.x ? OD_COVERAGE_ALIASED : 0u, 0.0, 0.0);
    vec2 x_axis = vec2(1.0, 0.0);
    if (quad.kind == OD_KIND_LINE) {
        float line_length = length(quad.size);
        x_axis = quad.size / line_length;
        shape.radius = quad.is_mirrored.y ? 0.5 * quad.rotation : 0.0;
        shape.half_size = vec2(0.5 * line_length + shape.radius, 0.5 * quad.rotation);
    }
    // In pixels. Coverage ends half a pixel out, and the rest is for the samples of a multisampled pixel.
    float margin = 0.75;
#ifdef OD_STYLED_SHAPES
    if (quad.kind == OD_KIND_STYLED_SHAPE) {
        shape = od_decode_shape(od_fetch_aux(range, quad.source_index + 1), od_fetch_aux(range, quad.source_index + 2));
        x_axis = direction;
        // A thin outline is widened.
        margin += 0.5;
    }
#endif

    mat2 axes = scope.to_canvas.axes * mat2(x_axis, -x_axis.y, x_axis.x);
    vec2 center = od_transform_point(scope.to_canvas, quad.position + (0.5 - quad.anchor) * quad.size);
    vec2 side = 2.0 * corner - 1.0;
    mat2 steps = inverse(compute_canvas_jacobian(center + axes * (side * shape.half_size), scope.z) * axes);
    vec2 pixel_size = sqrt(steps[0] * steps[0] + steps[1] * steps[1]);
    vec2 extent = max(shape.half_size, 0.5 * pixel_size) + margin * pixel_size + shape.blur;
    vec2 position = finish_corner(center + axes * (side * extent), clip_rect, edge_bias);

    // The shape's units become about those of the canvas, so that no square overflows at any zoom.
    float scale = sqrt(abs(determinant(axes)));
    float radius = min(shape.radius, min(shape.half_size.x, shape.half_size.y));
    od_shape = vec4(vec3(shape.half_size, radius) * scale, float(shape.flags));
#ifdef OD_STYLED_SHAPES
    od_shape_details.zw = floatBitsToUint(vec2(shape.thickness, shape.blur) * scale);
#endif
    // The bias breaks the ties of an aliased edge.
    float shape_bias = (shape.flags & OD_COVERAGE_ALIASED) != 0u ? edge_bias : 0.0;
    return vec4(position, inverse(axes) * (position + shape_bias - center) * scale);
}

#endif

#ifdef OD_PATHS

// Returns a corner of a path's tile on the canvas in xy, and in pixels from the tile's top left in zw.
vec4 compute_tile_corner(od_InstanceRange range, od_QuadInstance quad, vec2 corner, vec4 clip_rect) {
    od_shape_details = od_fetch_aux(range, quad.first_vertex);
    vec2 position = finish_corner(quad.position + corner * quad.size, clip_rect, OD_EDGE_BIAS);
    return vec4(position, position - floor(quad.position / float(OD_PATH_TILE_SIZE)) * float(OD_PATH_TILE_SIZE));
}

#endif

#if defined(OD_SHAPES) || defined(OD_PATHS)

// Replaces `position` and `texel` if the quad is a shape or a path's tile. Any texel of those is white.
void apply_shape_corner(
    od_InstanceRange range, od_QuadInstance quad, od_Scope scope, vec2 corner, vec2 direction, vec4 clip_rect,
    float edge_bias, inout vec2 position, inout vec2 texel
) {
    vec4 result = vec4(position, texel);
#if defined(OD_STYLED_SHAPES) || defined(OD_PATHS)
    od_shape_details = uvec4(0u);
#endif
#ifdef OD_SHAPES
    od_shape = vec4(0.0);
    if (quad.kind == OD_KIND_ROUNDED_RECT || quad.kind == OD_KIND_LINE || quad.kind == OD_KIND_STYLED_SHAPE) {
        result = compute_shape_corner(range, quad, scope, corner, direction, clip_rect, edge_bias);
    }
#endif
#ifdef OD_PATHS
    if (quad.kind == OD_KIND_PATH_TILE) {
        result = compute_tile_corner(range, quad, corner, clip_rect);
    }
#endif
    position = result.xy;
    texel = result.zw;
}

#endif
