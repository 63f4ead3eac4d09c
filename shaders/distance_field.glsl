// Converts a sample of a signed distance field, single- or multi-channel, to coverage.

#ifdef OD_DISTANCE_FIELDS
// The root mean square over both axes of the target. `position` is in texels.
float od_compute_texels_per_pixel(vec2 position) {
    vec4 steps = vec4(dFdx(position), dFdy(position));
    return sqrt(max(0.5 * dot(steps, steps), 1e-12));
}

// The median of the colour channels is 0.5 on the edge. Alpha is the distance from 0 to 1, in quarter
// texels.
float od_compute_field_coverage(vec4 field, float texels_per_pixel) {
    float median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
    // With a range below one pixel, the whole quad would be partly covered.
    float range_in_pixels = max(field.a * (255.0 / 4.0) / texels_per_pixel, 1.0);
    return clamp((median - 0.5) * range_in_pixels + 0.5, 0.0, 1.0);
}
#endif
