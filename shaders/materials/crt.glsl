// Barrel distortion, scanlines, an aperture grille and a vignette.

uniform float curvature;
uniform float scanlines;
uniform float grille;
uniform float vignette;

const float TAU = 6.2831853;

vec4 material(Surface surface) {
    vec2 centered = 2.0 * surface.texel_position / surface.size - 1.0;
    centered *= 1.0 + 0.2 * curvature * centered.yx * centered.yx;
    vec2 position = (0.5 * centered + 0.5) * surface.size;
    vec4 color = sample_sprite(clamp(position, vec2(0.5), surface.size - 0.5));

    // Below two pixels per line the scanlines would alias, so they fade out.
    float line_strength = scanlines * (1.0 - smoothstep(0.34, 0.6, surface.footprint.y));
    color.rgb *= 1.0 - line_strength * (0.25 + 0.5 * cos(TAU * position.y));
    color.rgb *= 1.0 + grille * cos(TAU / 3.0 * (floor(surface.position.x) - vec3(0.0, 1.0, 2.0)));
    color.rgb *= 1.0 - 0.5 * vignette * dot(centered, centered);

    vec2 inside = clamp(min(position, surface.size - position) / surface.footprint + 0.55, 0.0, 1.0);
    return color * inside.x * inside.y;
}
