// The fraction of a pixel that a shape covers. `point` is the pixel's centre in the shape's
// coordinates, and the columns of `steps` are its screen-space derivatives.

#if defined(OD_SHAPES) || defined(OD_MASKS)

// Copies the signs of `point` to a vector of the first quadrant.
vec2 od_unfold(vec2 vector, vec2 point) {
    return mix(vector, -vector, lessThan(point, vec2(0.0)));
}

// A side shorter than a pixel is widened to one and faded, so that a thin line does not break up.
float od_compute_rounded_rect_coverage(od_Shape shape, vec2 point, mat2 steps) {
    vec2 pixels_per_unit = inversesqrt(steps[0] * steps[0] + steps[1] * steps[1]);
    vec2 half_pixels = shape.half_size * pixels_per_unit;
    vec2 sides = clamp(max(half_pixels, 0.5) + 0.5 - abs(point) * pixels_per_unit, 0.0, 1.0);

    vec2 from_corner = max(abs(point) - shape.half_size + shape.radius, 1e-6);
    float corner_distance = length(from_corner);
    vec2 gradient = od_unfold(from_corner, point) * steps;
    float corner_scale = corner_distance * inversesqrt(dot(gradient, gradient));
    // The absolute value lifts this ramp clear of the sides' as the radius falls below half a pixel.
    float corner = max(1.0 + abs(shape.radius * corner_scale - 0.5) - corner_distance * corner_scale, 0.0);

    vec2 faded = sides * min(2.0 * half_pixels, 1.0);
    bool is_aliased = (shape.flags & OD_COVERAGE_ALIASED) != 0u;
    return is_aliased ? step(0.5, min(min(sides.x, sides.y), corner)) : min(faded.x * faded.y, corner);
}

#ifdef OD_STYLED_SHAPES

// These two take a point of the first quadrant. They return the outward normal of the nearest edge
// in xy, and the signed distance from it in z.

vec3 od_measure_rounded_rect(vec2 half_size, float radius, vec2 point) {
    vec2 from_corner = point - half_size + radius;
    vec2 side_normal = from_corner.x > from_corner.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 normal = min(from_corner.x, from_corner.y) > 1e-9 ? normalize(from_corner) : side_normal;
    return vec3(normal, dot(from_corner, normal) - radius);
}

// Each iteration replaces the ellipse with its circle of curvature at the current estimate.
vec3 od_measure_ellipse(vec2 radii, vec2 point) {
    vec2 evolute_scale = (radii * radii - radii.yx * radii.yx) / radii;
    vec2 direction = vec2(0.70710678);
    for (int iteration = 0; iteration < 3; iteration++) {
        vec2 center = evolute_scale * direction * direction * direction;
        vec2 to_point = point - center;
        vec2 nearest = center + to_point * (length(radii * direction - center) / max(length(to_point), 1e-9));
        direction = normalize(clamp(nearest / radii, 1e-6, 1.0));
    }
    vec2 normal = normalize(direction * radii.yx);
    return vec3(normal, dot(point - radii * direction, normal));
}

float od_compute_styled_coverage(od_Shape shape, vec2 point, mat2 steps) {
    float min_half_size = min(shape.half_size.x, shape.half_size.y);
    // A blur rounds the corners, which also removes the crease along each diagonal.
    float radius = min(max(shape.radius, shape.blur), min_half_size);
    vec3 edge = od_measure_rounded_rect(shape.half_size, radius, abs(point));
#ifdef OD_ELLIPSES
    if ((shape.flags & OD_COVERAGE_ELLIPSE) != 0u) {
        edge = od_measure_ellipse(shape.half_size, abs(point));
    }
#endif
    float pixel_size = length(od_unfold(edge.xy, point) * steps);

    // The shape is a band inside its edge. That of a fill ends at the opposite edge.
    float width = shape.thickness > 0.0 ? shape.thickness : 2.0 * min_half_size;
    float widened = max(width, pixel_size);
    // The depths within the band's two edges, and that of the centre along the longer axis.
    vec3 depths = vec3(0.5 * vec2(widened - width, -widened - width) - edge.z, max(shape.half_size.x, shape.half_size.y));
    if ((shape.flags & OD_COVERAGE_ALIASED) != 0u && shape.blur == 0.0) {
        return step(0.0, depths.x) - step(0.0, depths.y);
    }
    vec3 ramps = clamp(0.5 + depths / max(2.0 * shape.blur, pixel_size), 0.0, 1.0);
    ramps = 2.0 * shape.blur > pixel_size ? smoothstep(0.0, 1.0, ramps) : ramps;
    return (ramps.x - ramps.y) * (width / widened) * (2.0 * ramps.z - 1.0);
}

#endif

float od_compute_shape_coverage(od_Shape shape, vec2 point, mat2 steps) {
#ifdef OD_STYLED_SHAPES
    if ((shape.flags & OD_COVERAGE_ELLIPSE) != 0u || shape.thickness + shape.blur > 0.0) {
        return od_compute_styled_coverage(shape, point, steps);
    }
#endif
    return od_compute_rounded_rect_coverage(shape, point, steps);
}

#endif
