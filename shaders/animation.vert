// Evaluates an animated instance in closed form. It decodes the structs of src/encoding/animation.rs.

#ifdef OD_ANIMATION

const float TAU = 6.28318531;

// Defined in sprite.vert.
vec2 compute_direction(float angle);

// A float of seconds would be too coarse after an hour.
struct Time {
    uint milliseconds;
    float fraction;
};

float to_milliseconds(Time time) {
    return float(time.milliseconds) + time.fraction;
}

// Returns rate * time, less a whole number. The rate is per second. The product is in 32-bit fixed
// point, whose overflow drops whole cycles, so it stays precise at any time.
vec2 compute_phase(vec2 rate, Time time) {
    const float ONE = 4294967296.0;
    vec2 per_millisecond = rate * 0.001;
    vec2 scaled = (per_millisecond - floor(per_millisecond + 0.5)) * ONE;
    vec2 whole = floor(scaled);
    vec2 product = vec2(ivec2(uvec2(ivec2(whole)) * time.milliseconds));
    return (product + (scaled - whole) * float(time.milliseconds)) / ONE + per_millisecond * time.fraction;
}

// The weight of each of `key_count` evenly spaced keys, for linear interpolation.
vec4 compute_key_weights(uint key_count, float progress) {
    return max(1.0 - abs(vec4(0.0, 1.0, 2.0, 3.0) - progress * float(key_count - 1u)), 0.0);
}

uint modulate_tint(uint tint, uvec4 keys, vec4 weights) {
    mat4 colors = mat4(
        od_unpack_rgba8(keys.x), od_unpack_rgba8(keys.y), od_unpack_rgba8(keys.z), od_unpack_rgba8(keys.w));
    uvec4 bytes = uvec4(od_unpack_rgba8(tint) * (colors * weights) * 255.0 + 0.5) << uvec4(0u, 8u, 16u, 24u);
    return bytes.r | bytes.g | bytes.b | bytes.a;
}

// Solves velocity' = acceleration - drag * velocity. The displacement is xy * seconds + zw, where zw
// stays small for all but undamped acceleration.
vec4 integrate_motion(vec2 velocity, vec2 acceleration, float drag, float seconds) {
    float x = drag * seconds;
    if (x < 0.25) {
        // Taylor series of (exp(-x) - 1 + x) / x^2, which cancels here.
        float series = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0));
        return vec4(velocity, (acceleration - drag * velocity) * (seconds * seconds * series));
    }
    vec2 terminal_velocity = acceleration / drag;
    return vec4(terminal_velocity, (velocity - terminal_velocity) * ((1.0 - exp(-x)) / drag));
}

// `area` is a position and a size. `displacement` is as integrate_motion returns it.
vec2 confine_to_area(vec2 start, vec4 displacement, Time age, vec4 area, bool bounces) {
    vec2 period = bounces ? 2.0 * area.zw : area.zw;
    vec2 phase = fract(compute_phase(displacement.xy / period, age) + (start - area.xy + displacement.zw) / period);
    return area.xy + period * (bounces ? min(phase, 1.0 - phase) : phase);
}

// Binary search for the frame that shows at `milliseconds`. Returns its aux index.
int find_frame(od_InstanceRange range, int first_frame, int frame_count, uint milliseconds) {
    for (; frame_count > 1; frame_count -= frame_count >> 1) {
        int middle = first_frame + 2 * (frame_count >> 1);
        uint previous_end = od_fetch_aux(range, middle - 1).y;
        first_frame = previous_end <= milliseconds ? middle : first_frame;
    }
    return first_frame;
}

// Turns `quad` into the plain sprite that it is at its scope's time. It has no size while not alive.
void animate_instance(od_InstanceRange range, int quad_index, inout od_QuadInstance quad) {
    uvec4 track = od_fetch_aux(range, quad.source_index);
    uvec4 spawn = od_fetch_aux(range, int(track.w) + quad_index - range.first_quad);
    int motion = int(track.x);
    uvec4 timing = od_fetch_aux(range, motion);
    uvec4 dynamics = od_fetch_aux(range, motion + 1);
    uint lifetime = timing.x;
    uint flags = timing.y;

    // `clock` drives frames and oscillation. `age` drives the rest, and may run backwards.
    uvec2 now = od_fetch_scope_shading(quad, od_fetch_scope(quad)).time;
    bool is_alive = int(now.x) >= int(spawn.w);
    Time clock = Time(now.x - spawn.w, uintBitsToFloat(now.y));
    Time age = clock;
    if ((flags & OD_MOTION_LOOPS) != 0u) {
        clock.milliseconds %= lifetime;
        age = clock;
    } else if ((flags & OD_MOTION_REVERSES) != 0u) {
        age.milliseconds %= 2u * lifetime;
        if (age.milliseconds >= lifetime) {
            age = Time(2u * lifetime - age.milliseconds, -age.fraction);
        }
    } else if (lifetime != 0u) {
        is_alive = is_alive && age.milliseconds < lifetime;
    }

    float seconds = to_milliseconds(age) * 0.001;
    vec4 displacement =
        integrate_motion(uintBitsToFloat(spawn.xy), uintBitsToFloat(dynamics.xy), uintBitsToFloat(timing.w), seconds);
    vec2 position = quad.position + displacement.xy * seconds + displacement.zw;
    if ((flags & (OD_MOTION_WRAPS | OD_MOTION_BOUNCES)) != 0u) {
        vec4 area = uintBitsToFloat(od_fetch_aux(range, motion + 3));
        position = confine_to_area(quad.position, displacement, age, area, (flags & OD_MOTION_BOUNCES) != 0u);
    }
    if (timing.z != 0u) {
        vec4 axes = uintBitsToFloat(od_fetch_aux(range, motion + 2));
        float turns = (float(clock.milliseconds % timing.z) + clock.fraction) / float(timing.z);
        position += mat2(axes.xy, axes.zw) * compute_direction(turns * TAU);
    }
    quad.position = is_alive ? position : quad.position;
    quad.rotation += TAU * compute_phase(vec2(uintBitsToFloat(spawn.z) / TAU), age).x;

    float progress = lifetime == 0u ? 0.0 : min(to_milliseconds(age) / float(lifetime), 1.0);
    vec2 scale = is_alive ? quad.size : vec2(0.0);
    if (dynamics.z != 0u) {
        scale *= dot(uintBitsToFloat(od_fetch_aux(range, motion + 4)), compute_key_weights(dynamics.z, progress));
    }
    if (dynamics.w != 0u) {
        quad.tint = modulate_tint(quad.tint, od_fetch_aux(range, motion + 5), compute_key_weights(dynamics.w, progress));
    }

    int frame = find_frame(range, quad.source_index + 1, int(track.y), clock.milliseconds % track.z);
    vec4 rect = uintBitsToFloat(od_fetch_aux(range, frame));
    quad.size = rect.zw * scale;
    quad.anchor = rect.xy;
    od_decode_source_ref(od_fetch_aux(range, frame + 1).x, quad);
}

#endif
