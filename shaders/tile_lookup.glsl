// Draws a tile layer in one quad, by finding each pixel's cell, tile and texel. The structs are those
// of src/encoding/tile_lookup.rs.

#ifdef OD_TILE_LOOKUP

struct od_TileHit {
    // In texels from the top left of the tile's piece.
    vec2 position;
    // Where to sample, with the filter applied.
    od_PagePoint point;
};

// It discards a fragment that no tile covers.
od_TileHit od_look_up_tile() {
    int header = od_aux_offset + od_tile_lookup;
    ivec4 grid = ivec4(od_fetch_stream(header + 1));
    ivec4 cells = ivec4(od_fetch_stream(header + 2));
    uvec4 rest = od_fetch_stream(header + 3);
    ivec2 cell_size = od_unpack_u16x2(uint(cells.x));
    int cell_bits_log2 = cells.z;

    // A division in 64 bits: a float estimates the quotient, and the remainder, in which integer
    // overflow wraps and cancels, corrects it.
    ivec2 pixel = ivec2(od_texel);
    ivec2 divisor = cell_size << OD_GRID_FRACTION_BITS;
    ivec2 cell = ivec2((vec2(pixel) * vec2(grid.xy) + vec2(grid.zw)) / vec2(divisor));
    ivec2 in_cell = pixel * grid.xy + grid.zw - cell * divisor;
    ivec2 correction = ivec2(greaterThanEqual(in_cell, divisor)) - ivec2(lessThan(in_cell, ivec2(0)));
    in_cell -= correction * divisor;
    cell += correction + (pixel - cell - correction) * od_unpack_u16x2(rest.z);

    int index = cell.y * cells.y + cell.x;
    int word_index = index >> (5 - cell_bits_log2);
    uvec4 words = od_fetch_stream(header + cells.w + (word_index >> 2));
    uvec2 pair = (word_index & 2) == 0 ? words.xy : words.zw;
    uint word = (word_index & 1) == 0 ? pair.x : pair.y;
    uint bits = cell_bits_log2 == 5 ? word : (word >> (16 * (index & 1))) & 0xffffu;

    uvec4 tile = od_fetch_stream(header + int(OD_TILE_TABLE_OFFSET) + int(bits >> 3));
    uvec4 piece = od_fetch_slot(int(tile.x));
    bool is_transposed = (bits & OD_FLIP_DIAGONAL) != 0u;
    ivec2 is_mirrored = ivec2(bvec2(uvec2(bits) & uvec2(OD_FLIP_X, OD_FLIP_Y)));
    ivec2 size = od_unpack_u16x2(tile.y);
    size = is_transposed ? size.yx : size;

    // A tile stands on its cell's bottom left corner.
    ivec2 fixed_point = in_cell - (ivec2(0, cell_size.y - size.y) << OD_GRID_FRACTION_BITS);
    fixed_point += is_mirrored * ((size << OD_GRID_FRACTION_BITS) - 1 - fixed_point - fixed_point);
    vec2 position = od_fixed_to_float(is_transposed ? fixed_point.yx : fixed_point) - vec2(od_unpack_u16x2(tile.z));
    vec2 piece_size = vec2(od_unpack_u16x2(piece.y));
    if (tile.x == 0u || any(lessThan(position, vec2(0.0))) || any(greaterThanEqual(position, piece_size))) {
        discard;
    }

    vec2 filtered = floor(position) + 0.5;
#ifdef OD_FILTERED
    // Under minification the sharp filter is bilinear.
    vec2 bias = uintBitsToFloat(rest.xy) * vec2(1 - 2 * is_mirrored) * OD_EDGE_BIAS;
    if (rest.w != 0u || piece.w != OD_FILTER_NEAREST) {
        filtered = clamp(position - (is_transposed ? bias.yx : bias), vec2(0.5), piece_size - 0.5);
    }
#endif
    return od_TileHit(position, od_PagePoint(filtered + vec2(od_unpack_u16x2(piece.x)), int(piece.z)));
}

#endif
