// A threshold sweeps over the noise. Texels below it are gone, and those just above it glow.

uniform Image noise;
uniform float progress;
uniform vec4 edge_color;
uniform float edge_width;

vec4 material(Surface surface) {
    // Strictly between 0 and 1, so that both ends of `progress` are exact.
    float value = (sample_image(noise, mod(surface.texel_position, noise.size)).r * 255.0 + 0.5) / 256.0;
    float height = value - (progress * (1.0 + edge_width) - edge_width);
    vec3 edge = mix(surface.color.rgb, edge_color.rgb * surface.color.a, edge_color.a);
    return height < 0.0 ? vec4(0.0) : vec4(height < edge_width ? edge : surface.color.rgb, surface.color.a);
}
