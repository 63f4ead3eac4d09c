// Samples the atlas's pages, and the host's texture as if it were one.

uniform sampler2DArray od_pages;
uniform vec2 od_inverse_page_size;

vec4 od_unpremultiply(vec4 color) {
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

#ifdef OD_HOST_TEXTURE
uniform sampler2D od_host_texture;
uniform bool od_host_has_straight_alpha;
uniform bool od_host_is_bottom_row_first;
uniform bool od_host_is_srgb;

// Returns premultiplied, sRGB-encoded colour, like a page.
vec4 od_fetch_host_texel(ivec2 texel) {
    ivec2 last = textureSize(od_host_texture, 0) - 1;
    texel = min(texel, last);
    vec4 color = texelFetch(od_host_texture, od_host_is_bottom_row_first ? ivec2(texel.x, last.y - texel.y) : texel, 0);
    if (od_host_is_srgb) {
        vec3 light = od_host_has_straight_alpha ? color.rgb : od_unpremultiply(color).rgb;
        vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
        return vec4(mix(curve, light * 12.92, lessThan(light, vec3(0.0031308))), 1.0) * color.a;
    }
    return od_host_has_straight_alpha ? vec4(color.rgb, 1.0) * color.a : color;
}

// Bilinear filtering in the shader, because straight alpha must be premultiplied first to avoid
// fringes.
vec4 od_sample_host_texture(vec2 position) {
    ivec2 first = ivec2(position - 0.5);
    vec2 weight = position - 0.5 - vec2(first);
    return mix(
        mix(od_fetch_host_texel(first), od_fetch_host_texel(first + ivec2(1, 0)), weight.x),
        mix(od_fetch_host_texel(first + ivec2(0, 1)), od_fetch_host_texel(first + ivec2(1, 1)), weight.x),
        weight.y);
}
#endif

// A position in texels on a page.
struct od_PagePoint {
    vec2 position;
    int page;
};

// Returns premultiplied colour. The sampler is bilinear if the frame filters anything, so a texel's
// centre gives that texel alone.
vec4 od_sample_page(od_PagePoint point) {
#ifdef OD_HOST_TEXTURE
    if (point.page == int(OD_HOST_PAGE)) {
        return od_sample_host_texture(point.position);
    }
#endif
    return textureLod(od_pages, vec3(point.position * od_inverse_page_size, float(point.page)), 0.0);
}
