// Draws one quad as one point primitive: gl_VertexID is the quad index. It quarters the vertex work and
// halves the primitive setup. The quad must be axis-aligned, unmirrored by its scope, at an integer
// scale, and no larger than the viewport.

// 1 if window y runs down the canvas, else -1.
uniform float od_window_y_sign;

void main() {
    od_InstanceRange range = od_find_range(gl_VertexID);
    od_QuadInstance quad = od_fetch_instance(range, gl_VertexID);
    od_Source source = od_fetch_source(range, quad);
    od_Scope scope = od_fetch_scope(quad);

    // The same corners as in sprite.vert.
    vec2 start = quad.position + (0.0 - quad.anchor) * quad.size;
    vec2 end = quad.position + (1.0 - quad.anchor) * quad.size;
    start = snap_to_subpixel(od_transform_point(scope.to_canvas, start)) - OD_EDGE_BIAS;
    end = snap_to_subpixel(od_transform_point(scope.to_canvas, end)) - OD_EDGE_BIAS;

    // The point is a square of whole pixels around the quad's visible ones. It stays inside the viewport,
    // because GL may clip a point by its centre, or not at all.
    vec2 first_pixel = floor(start + 0.5);
    vec2 pixel_counts = floor(end + 0.5) - first_pixel;
    float side = max(pixel_counts.x, pixel_counts.y);
    vec2 center = clamp(first_pixel, vec2(0.0), od_viewport.zw - side) + 0.5 * side;
    gl_PointSize = side;
    gl_Position = od_projection * vec4(center, 0.0, 1.0);

    vec2 source_size = vec2(od_unpack_u16x2(source.packed_size));
    vec2 start_texel = apply_flip(quad, vec2(0.0)) * source_size;
    vec2 texels_per_pixel = (source_size - 2.0 * start_texel) / (end - start);
    vec2 window_axes = vec2(1.0, od_window_y_sign);
    vec2 window_start = od_viewport.xy + vec2(0.0, od_window_y_sign < 0.0 ? od_viewport.w : 0.0) + start * window_axes;
    vec2 scale = texels_per_pixel * window_axes;
    od_window_to_texel = vec4(scale, window_start - start_texel / scale);
    write_source_and_tint(quad, source, quad.tint);
}
