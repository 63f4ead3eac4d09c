// Computes one corner of one quad by vertex pulling: gl_VertexID is 4 * quad index + corner index.

// Cosine and sine, by range reduction and Taylor series. The built-in functions may be coarse, and
// are not exact at quarter turns.
vec2 compute_direction(float angle) {
    float quarter_turns = angle * 0.63661977;
    float nearest_quarter = floor(quarter_turns + 0.5);
    float x = (quarter_turns - nearest_quarter) * 1.57079633;
    float square = x * x;
    vec4 powers = vec4(square, square * square, square * square * vec2(square, square * square));
    vec2 direction = vec2(
        1.0 + dot(powers, 1.0 / vec4(-2.0, 24.0, -720.0, 40320.0)),
        x + x * dot(powers.xyz, 1.0 / vec3(-6.0, 120.0, -5040.0)));
    int quadrant = int(nearest_quarter);
    direction = (quadrant & 1) == 0 ? direction : vec2(-direction.y, direction.x);
    return (quadrant & 2) == 0 ? direction : -direction;
}

#ifdef OD_SHARP_FILTER
// False if this variant stands in for one without the sharp filter.
uniform bool od_is_sharp;

// Whether texels are unevenly spaced over the pixels. The columns of texel_axes are a texel's two
// edges on the canvas. Rust twins: is_integer_ratio and needs_sharp_filter.
bool needs_smoothing(mat2 texel_axes) {
    vec2 across = abs(vec2(texel_axes[0].x, texel_axes[1].x));
    vec2 down = abs(vec2(texel_axes[0].y, texel_axes[1].y));
    vec2 scale = max(max(across, down), 1e-9);
    vec2 ratio = max(scale, 1.0 / scale);
    vec2 error = max(abs(ratio - floor(ratio + 0.5)) / ratio, min(across, down) / scale);
    return !od_snaps_to_subpixels || max(error.x, error.y) > 1e-4;
}
#endif

#ifdef OD_TEXEL_GRID
// Finds the first pixel whose centre is at or past an integer point of the scope. Returns the pixel in
// xy, and in zw how far past the point it is, in fixed point. Integer overflow wraps and cancels.
ivec4 find_first_pixel(od_Scope scope, od_TexelGrid grid, vec2 point) {
    ivec2 estimate = ivec2(floor(od_transform_point(scope.to_canvas, point) + 0.5));
    ivec2 excess = estimate * grid.step + grid.offset - (ivec2(point) << OD_GRID_FRACTION_BITS);
    ivec2 correction = ivec2(lessThan(excess, ivec2(0))) - ivec2(greaterThanEqual(excess, grid.step));
    return ivec4(estimate + correction, excess + correction * grid.step);
}
#endif

void main() {
    int quad_index = gl_VertexID >> 2;
    od_InstanceRange range = od_find_range(quad_index);
    od_QuadInstance quad = od_fetch_instance(range, quad_index);
#ifdef OD_ANIMATION
    if (quad.kind == OD_KIND_ANIMATED) {
        animate_instance(range, quad_index, quad);
    }
#endif
    od_Source source = od_fetch_source(range, quad);
    od_Scope scope = od_fetch_scope(quad);

    // The range of od_texel across the quad.
    vec2 texel_extent = vec2(od_unpack_u16x2(source.packed_size));
#ifdef OD_MATERIALS
    float margin = apply_material(quad, source, scope);
    texel_extent += 2.0 * margin;
#endif
#ifdef OD_NINE_SLICES
    od_center_rect = vec4(0.0);
    od_center_scale = vec2(0.0);
    if (quad.kind == OD_KIND_NINE_SLICE) {
        // od_texel advances at the borders' scale, and the fragment shader rescales the centre.
        od_NineSlice slices = od_fetch_nine_slice(range, quad);
        vec2 borders = slices.leading_borders + slices.trailing_borders;
        vec2 source_center_size = texel_extent - borders;
        texel_extent = abs(quad.size) / slices.border_scale;
        od_center_rect = vec4(slices.leading_borders, texel_extent - slices.trailing_borders);
        od_center_scale = source_center_size / (texel_extent - borders);
    }
#endif

    // The corner in scope coordinates, and its attributes.
    vec2 corner = vec2(ivec2(gl_VertexID, gl_VertexID >> 1) & 1);
    vec2 direction = compute_direction(quad.rotation);
    mat2 rotation = mat2(direction, -direction.y, direction.x);
    vec2 from_anchor = (corner - quad.anchor) * quad.size;
    vec2 local_position = quad.position + (rotation[0] * from_anchor.x + rotation[1] * from_anchor.y);
    vec2 texel = apply_flip(quad, corner) * texel_extent;
    bool is_rotated = abs(direction.x * direction.y) > 1e-4;
    uint tint = quad.tint;
    vec2 texel_offset = vec2(0.0);
#ifdef OD_VERTEX_QUADS
    if (quad.kind == OD_KIND_VERTICES) {
        od_QuadVertex vertex = od_fetch_vertex(range, quad, gl_VertexID & 3);
        local_position = vertex.position;
        texel = vertex.texel;
        is_rotated = false;
        tint = vertex.color;
        texel_offset = vec2(od_unpack_u16x2(quad.texel_offset));
    }
#endif

    // The corner on the canvas: snapped, clipped and biased.
    vec2 exact_position = od_transform_point(scope.to_canvas, local_position);
    vec2 position = snap_to_subpixel(exact_position);
#ifdef OD_TEXEL_GRID
    bool has_texel_grid = scope.has_texel_grid && quad.kind != OD_KIND_VERTICES;
    od_TexelGrid grid = od_TexelGrid(ivec2(0), ivec2(0));
    if (has_texel_grid) {
        grid = od_fetch_texel_grid(quad);
        position = vec2(find_first_pixel(scope, grid, local_position).xy);
    }
#endif
    vec4 clip_rect = vec4(snap_to_subpixel(scope.clip_rect.xy), snap_to_subpixel(scope.clip_rect.zw));
#ifdef OD_CLIP_CORNERS
    vec2 clipped = clamp(position, clip_rect.xy, clip_rect.zw);
    if (clipped != position) {
        vec2 opposite = quad.position + (1.0 - corner - quad.anchor) * quad.size;
        vec2 diagonal = snap_to_subpixel(od_transform_point(scope.to_canvas, opposite)) - position;
        vec2 clipped_fraction = (clipped - position) / (diagonal + vec2(equal(diagonal, vec2(0.0))));
        texel = apply_flip(quad, mix(clipped_fraction, 1.0 - clipped_fraction, bvec2(corner))) * texel_extent;
        position = clipped;
    }
#endif
#ifdef OD_TEXEL_GRID
    od_pixel_to_texel = ivec4(0);
    if (has_texel_grid) {
        ivec4 first = find_first_pixel(scope, grid, quad.position - quad.anchor * quad.size);
        ivec2 mirror_sign = 1 - 2 * ivec2(quad.is_mirrored);
        ivec2 last_position = (ivec2(quad.size) << OD_GRID_FRACTION_BITS) - 1;
        ivec4 mapping = ivec4(mirror_sign * grid.step, ivec2(quad.is_mirrored) * last_position + mirror_sign * first.zw);
        vec2 pixel = position - vec2(first.xy);
        od_pixel_to_texel = quad.is_transposed ? mapping.yxwz : mapping;
        texel = quad.is_transposed ? pixel.yx : pixel;
    }
#endif
    float edge_bias = od_snaps_to_subpixels ? OD_EDGE_BIAS : 0.0;
    position -= edge_bias;
    if (is_rotated) {
        // Rotated texel edges have no ties to break. So only the outline is snapped, and the texel
        // coordinate moves with the corner, which leaves the texels exactly in place.
        position = snap_to_subpixel(exact_position - edge_bias);
        mat2 edges = scope.to_canvas.axes * mat2(rotation[0] * quad.size.x, rotation[1] * quad.size.y);
        vec2 shift = abs(determinant(edges)) > 1e-6 ? inverse(edges) * (position - exact_position) : vec2(0.0);
        texel = apply_flip(quad, corner + shift) * texel_extent;
    }
#if defined(OD_SHAPES) || defined(OD_PATHS)
    apply_shape_corner(range, quad, scope, corner, direction, clip_rect, edge_bias, position, texel);
#endif
    gl_Position = od_projection * vec4(position, scope.z, 1.0);

#ifdef OD_MATERIALS
    texel -= margin;
#endif
    od_texel = texel;
    write_source_and_tint(quad, source, tint);

#ifdef OD_FILTERED
    od_filter = source.is_linear ? OD_LINEAR : OD_NEAREST;
    od_texel_bias = is_rotated ? 0.0 : edge_bias;
#endif
#ifdef OD_SHARP_FILTER
    vec2 texel_size = quad.size / (quad.is_transposed ? texel_extent.yx : texel_extent);
    mat2 texel_axes = scope.to_canvas.axes * mat2(rotation[0] * texel_size.x, rotation[1] * texel_size.y);
    bool is_uneven = quad.kind == OD_KIND_VERTICES || needs_smoothing(texel_axes);
    if (od_is_sharp && is_uneven && !source.is_linear && !quad.is_unsmoothed) {
        od_filter = OD_SHARP;
    }
#endif
#ifdef OD_DISTANCE_FIELDS
    if (od_fetch_slot(source.slot).w == OD_FILTER_DISTANCE_FIELD) {
        od_filter = OD_DISTANCE_FIELD;
    }
#endif
#ifdef OD_MIPMAPS
    if (od_fetch_slot(source.slot).w == OD_FILTER_MIPMAP) {
        od_filter = encode_mipmap_filter(source);
    }
#endif
#ifdef OD_TILE_LOOKUP
    od_tile_lookup = quad.kind == OD_KIND_TILE_LOOKUP ? quad.source_index : 0;
#endif
#ifdef OD_SHARP_BAKED_CHUNKS
    od_cell_size = quad.kind == OD_KIND_BAKED_CHUNK ? od_fetch_cell_size(range, quad) : vec2(65536.0);
#endif
#if defined(OD_CLIP_FRAGMENTS) || defined(OD_USER_CODE) || defined(OD_LIGHTS)
    od_position = position + edge_bias;
#endif
#ifdef OD_CLIP_FRAGMENTS
    od_clip_rect = clip_rect;
#endif
#ifdef OD_LIGHTS
    write_lighting(quad, source, scope);
#endif
#ifdef OD_CLIP_CHAIN
    od_clip_chain = scope.clip_chain;
#endif
#ifdef OD_USER_CODE
    od_scope_aux_index = quad.scope_aux_index;
#endif
#ifdef OD_EFFECT
    od_texel_offset = texel_offset;
#endif
}
