// The fraction of a pixel that a path covers, by accumulating the signed area to the right of each
// line in the pixel's tile. src/batch/path/tiler.rs bins the lines.

#ifdef OD_PATHS

// Where an aliased path is sampled within a pixel. No common slope passes through it.
const vec2 OD_PATH_SAMPLE = 0.5 + OD_EDGE_BIAS * vec2(1.0, 0.70710678);

// Returns a PathLine's contribution to the mean winding number of the pixel whose top left is `pixel`
// in x, and to the winding number at OD_PATH_SAMPLE in y.
vec2 od_accumulate_line(uvec2 line, vec2 pixel) {
    const float STEP = float(OD_PATH_TILE_SIZE) / float(OD_PATH_TILE_STEPS);
    vec4 ends = vec4(od_unpack_u16x2(line.x), od_unpack_u16x2(line.y)) * STEP;
    // The path outside the tile acts as a vertical line down from each crossing of the left edge.
    vec2 crossings = vec2(equal(ends.xz, vec2(0.0))) * vec2(-1.0, 1.0);
    ends -= pixel.xyxy;
    float slope = ends.w == ends.y ? 0.0 : (ends.z - ends.x) / (ends.w - ends.y);

    vec2 y = clamp(ends.yw, 0.0, 1.0);
    vec2 x = ends.x + (y - ends.y) * slope;
    vec2 x_inside = clamp(x, 0.0, 1.0);
    float inside_width = 1.0 - 0.5 * (x_inside.x + x_inside.y);
    float width_integral = min(x.y, 0.0) - min(x.x, 0.0) + (x_inside.y - x_inside.x) * inside_width;
    // For a steeper line, the quotient would magnify rounding errors.
    float mean_width = abs(x.y - x.x) > 1.0 / 256.0 ? width_integral / (x.y - x.x) : inside_width;
    float area = (y.y - y.x) * mean_width + dot(crossings, 1.0 - y);

    vec2 is_above = step(ends.yw, OD_PATH_SAMPLE.yy);
    float is_left = step(ends.x + (OD_PATH_SAMPLE.y - ends.y) * slope, OD_PATH_SAMPLE.x);
    return vec2(area, (is_above.x - is_above.y) * is_left + dot(crossings, is_above));
}

// `tile` is a PathTile, and `pixel` is a pixel's top left within it.
float od_compute_tile_coverage(uvec4 tile, vec2 pixel) {
    vec2 winding = vec2(int(tile.z));
    for (int aux_index = int(tile.x); aux_index < int(tile.y); aux_index++) {
        uvec4 lines = od_fetch_stream(od_aux_offset + aux_index);
        winding += od_accumulate_line(lines.xy, pixel) + od_accumulate_line(lines.zw, pixel);
    }
    if ((tile.w & OD_COVERAGE_EVEN_ODD) != 0u) {
        winding -= 2.0 * floor(0.5 * winding + 0.5);
    }
    vec2 coverage = min(abs(winding), 1.0);

    // Abutting fills each transmit 1 - alpha to the power of their coverage, so that their product is
    // 1 - alpha. Opaque ones instead give the pixel to the fill that has its centre.
    float seam_alpha = float(tile.w >> 16) / 255.0;
    if (seam_alpha == 1.0) {
        coverage.x = max(min(2.0 * coverage.x, 1.0), coverage.y);
    } else if (seam_alpha > 0.0) {
        coverage.x = (1.0 - pow(1.0 - seam_alpha, coverage.x)) / seam_alpha;
    }
    return (tile.w & OD_COVERAGE_ALIASED) != 0u ? coverage.y : coverage.x;
}

#endif
