// Decodes the structs of src/encoding, which also generates the OD_ constants used here. Names start
// with od_ because an effect's code shares the fragment shader's namespace.

// GLSL 3.30 rejects a precision for samplers, and ignores any other.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;
#endif

uniform usampler2D od_retained_data;
#ifdef OD_STREAM_BUFFER
uniform usamplerBuffer od_stream_data;
#else
uniform usampler2D od_stream_data;
#endif

// Texel offsets of this frame's parts in the stream, and the number of instance ranges.
uniform ivec4 od_stream_layout;
#define od_aux_offset od_stream_layout.x
#define od_instance_offset od_stream_layout.y
#define od_range_offset od_stream_layout.z
#define od_range_count od_stream_layout.w

ivec2 od_to_data_coordinates(int offset) {
    return ivec2(offset & ((1 << OD_DATA_TEXTURE_WIDTH_LOG2) - 1), offset >> OD_DATA_TEXTURE_WIDTH_LOG2);
}

uvec4 od_fetch_retained(int offset) {
    return texelFetch(od_retained_data, od_to_data_coordinates(offset), 0);
}

uvec4 od_fetch_stream(int offset) {
#ifdef OD_STREAM_BUFFER
    return texelFetch(od_stream_data, offset);
#else
    return texelFetch(od_stream_data, od_to_data_coordinates(offset), 0);
#endif
}

ivec2 od_unpack_u16x2(uint word) {
    return ivec2(uvec2(word & 0xffffu, word >> 16));
}

vec4 od_unpack_rgba8(uint rgba) {
    return vec4(ivec4(uvec4(rgba) >> uvec4(0u, 8u, 16u, 24u) & 255u)) / 255.0;
}

// A position on a texel grid. It keeps 15 fraction bits, with which the conversion is exact.
vec2 od_fixed_to_float(ivec2 fixed_point) {
    return vec2(fixed_point >> (OD_GRID_FRACTION_BITS - 15u)) / 32768.0;
}

// The first texel of a SpriteSource: origin, size, page and filter.
uvec4 od_fetch_slot(int slot) {
    return od_fetch_retained(2 * slot);
}

struct od_SlotLinks {
    int right;
    int down;
    int next_level;
    int normal_map;
};

od_SlotLinks od_fetch_slot_links(int slot) {
    ivec4 links = ivec4(od_fetch_retained(2 * slot + 1));
    return od_SlotLinks(links.x, links.y, links.z, links.w);
}

struct od_Affine {
    mat2 axes;
    vec2 translation;
};

od_Affine od_decode_affine(uvec4 axes, uvec2 translation) {
    return od_Affine(mat2(uintBitsToFloat(axes.xy), uintBitsToFloat(axes.zw)), uintBitsToFloat(translation));
}

vec2 od_transform_point(od_Affine affine, vec2 point) {
    return affine.axes[0] * point.x + affine.axes[1] * point.y + affine.translation;
}

struct od_ClipNode {
    od_Affine from_canvas;
    uint flags;
    int next;
};

od_ClipNode od_fetch_clip_node(int aux_index) {
    uvec4 axes = od_fetch_stream(od_aux_offset + aux_index);
    uvec4 rest = od_fetch_stream(od_aux_offset + aux_index + 1);
    return od_ClipNode(od_decode_affine(axes, rest.xy), rest.z, int(rest.w));
}

struct od_Shape {
    vec2 half_size;
    float radius;
    uint flags;
    float thickness;
    float blur;
};

od_Shape od_decode_shape(uvec4 first, uvec4 second) {
    vec2 style = uintBitsToFloat(second.xy);
    return od_Shape(uintBitsToFloat(first.xy), uintBitsToFloat(first.z), first.w, style.x, style.y);
}

// From ScopeData.
vec4 od_fetch_effect_params(int scope_aux_index) {
    return uintBitsToFloat(od_fetch_stream(od_aux_offset + scope_aux_index + 3));
}

#ifdef OD_VERTEX_STAGE

struct od_InstanceRange {
    int first_quad;
    int instance_offset;
    int static_aux_offset;
    uint style;
};

od_InstanceRange od_find_range(int quad_index) {
#ifdef OD_STATIC_BATCHES
    int first = od_range_offset;
    for (int count = od_range_count; count > 1; count -= count >> 1) {
        int middle = first + (count >> 1);
        first = int(od_fetch_stream(middle).x) <= quad_index ? middle : first;
    }
    ivec4 range = od_range_count == 0 ? ivec4(0) : ivec4(od_fetch_stream(first));
    return od_InstanceRange(range.x, range.y, range.z, uint(range.w));
#else
    return od_InstanceRange(0, 0, 0, 0u);
#endif
}

// One texel of the range's instances.
uvec4 od_fetch_instance_texel(od_InstanceRange range, int index) {
    int offset = range.instance_offset + index;
    return range.static_aux_offset == 0 ? od_fetch_stream(od_instance_offset + offset) : od_fetch_retained(offset);
}

// One texel of the aux data that the range's instances refer to.
uvec4 od_fetch_aux(od_InstanceRange range, int aux_index) {
    int offset = range.static_aux_offset + aux_index;
    return range.static_aux_offset == 0 ? od_fetch_stream(od_aux_offset + offset) : od_fetch_retained(offset);
}

struct od_QuadInstance {
    vec2 position;
    vec2 size;
    float rotation;
    uint tint;
    // From SourceRef.
    int source_index;
    bool is_source_aux;
    bool is_source_image;
    bool is_unsmoothed;
    uint kind;
    // From Style.
    bvec2 is_mirrored;
    bool is_transposed;
    vec2 anchor;
    uint blend;
    int scope_aux_index;
    // The first six words as VertexQuadInstance reads them.
    uvec4 vertex_colors;
    int first_vertex;
    uint texel_offset;
};

void od_decode_source_ref(uint source, inout od_QuadInstance quad) {
    quad.source_index = int(source & OD_SOURCE_INDEX_MASK);
    quad.is_source_aux = (source & OD_SOURCE_IS_AUX) != 0u;
    quad.is_source_image = (source & OD_SOURCE_IS_IMAGE) != 0u;
    quad.is_unsmoothed = (source & OD_SOURCE_IS_UNSMOOTHED) != 0u;
    quad.kind = source >> OD_SOURCE_KIND_SHIFT;
}

od_QuadInstance od_fetch_instance(od_InstanceRange range, int quad_index) {
    int index = (quad_index - range.first_quad) * 2;
    uvec4 first = od_fetch_instance_texel(range, index);
    uvec4 second = od_fetch_instance_texel(range, index + 1);
    uint style = second.w;

    od_QuadInstance quad;
    quad.position = uintBitsToFloat(first.xy);
    quad.size = uintBitsToFloat(first.zw);
    quad.tint = second.x;
    quad.rotation = uintBitsToFloat(second.y);
    od_decode_source_ref(second.z, quad);
    quad.is_mirrored = bvec2(uvec2(style) & uvec2(OD_FLIP_X, OD_FLIP_Y));
    quad.is_transposed = (style & OD_FLIP_DIAGONAL) != 0u;
    quad.anchor = vec2(ivec2(uvec2(style) >> (OD_STYLE_ANCHOR_SHIFT + uvec2(0u, 2u))) & 3) * 0.5;
    quad.blend = style >> OD_STYLE_BLEND_SHIFT & OD_STYLE_BLEND_MASK;
#ifdef OD_STATIC_BATCHES
    quad.blend = quad.blend == OD_BLEND_NORMAL ? range.style >> OD_STYLE_BLEND_SHIFT & OD_STYLE_BLEND_MASK : quad.blend;
#endif
    quad.scope_aux_index = int(((style | range.style) >> OD_STYLE_SCOPE_SHIFT) * OD_SCOPE_ALIGNMENT);
    quad.vertex_colors = first;
    quad.texel_offset = second.x;
    quad.first_vertex = int(second.y);
    return quad;
}

// A SpriteSource, narrowed to the instance's SourceRect if it has one.
struct od_Source {
    int slot;
    ivec2 origin;
    uint packed_size;
    int page;
    bool is_linear;
    uint flash;
};

od_Source od_fetch_source(od_InstanceRange range, od_QuadInstance quad) {
#ifdef OD_SOURCE_RECTS
    uvec4 rect = uvec4(uint(quad.source_index), 0u, 0u, 0u);
    if (quad.is_source_aux) {
        rect = od_fetch_aux(range, quad.source_index);
    }
    int slot = int(rect.x);
    uvec4 sprite = od_fetch_slot(slot);
#ifdef OD_IMAGE_SOURCES
    sprite.xz = quad.is_source_image || sprite.w == OD_FILTER_MIPMAP ? uvec2(0u, ~rect.x) : sprite.xz;
#endif
    // Neither half of the sum carries: page coordinates are below 32768.
    sprite.xy = uvec2(sprite.x + rect.y, quad.is_source_aux ? rect.z : sprite.y);
    uint flash = rect.w;
#else
    int slot = quad.source_index;
    uvec4 sprite = od_fetch_slot(slot);
    uint flash = 0u;
#endif
    return od_Source(slot, od_unpack_u16x2(sprite.x), sprite.y, int(sprite.z), sprite.w != OD_FILTER_NEAREST, flash);
}

struct od_NineSlice {
    vec2 leading_borders;  // left and top
    vec2 trailing_borders; // right and bottom
    float border_scale;
};

od_NineSlice od_fetch_nine_slice(od_InstanceRange range, od_QuadInstance quad) {
    uvec4 texel = od_fetch_aux(range, quad.source_index + 1);
    return od_NineSlice(vec2(od_unpack_u16x2(texel.x)), vec2(od_unpack_u16x2(texel.y)), uintBitsToFloat(texel.z));
}

// From BakedChunkSource.
vec2 od_fetch_cell_size(od_InstanceRange range, od_QuadInstance quad) {
    return vec2(od_fetch_aux(range, quad.source_index + 1).xy);
}

struct od_QuadVertex {
    vec2 position;
    vec2 texel;
    uint color;
};

od_QuadVertex od_fetch_vertex(od_InstanceRange range, od_QuadInstance quad, int vertex_index) {
    vec4 vertex = uintBitsToFloat(od_fetch_aux(range, quad.first_vertex + vertex_index));
    uvec2 row = vertex_index < 2 ? quad.vertex_colors.xy : quad.vertex_colors.zw;
    return od_QuadVertex(vertex.xy, vertex.zw, (vertex_index & 1) == 0 ? row.x : row.y);
}

struct od_Scope {
    od_Affine to_canvas;
    float z;
    int clip_chain;
    bool has_texel_grid;
    bool has_shading;
    vec4 clip_rect;
};

// The compiler removes the fetches whose fields a variant does not read.
od_Scope od_fetch_scope(od_QuadInstance quad) {
    int offset = od_aux_offset + quad.scope_aux_index;
    uvec4 second = od_fetch_stream(offset + 1);
    return od_Scope(
        od_decode_affine(od_fetch_stream(offset), second.xy), uintBitsToFloat(second.z),
        int(second.w & OD_SCOPE_CLIP_MASK), (second.w & OD_SCOPE_HAS_TEXEL_GRID) != 0u,
        (second.w & OD_SCOPE_HAS_SHADING) != 0u,
        uintBitsToFloat(od_fetch_stream(offset + 2)));
}

struct od_ScopeShading {
    int material;
    int lights;
    uvec2 time;
};

od_ScopeShading od_fetch_scope_shading(od_QuadInstance quad, od_Scope scope) {
    int offset = od_aux_offset + quad.scope_aux_index + int(OD_SCOPE_ALIGNMENT) + int(scope.has_texel_grid);
    uvec4 texel = scope.has_shading ? od_fetch_stream(offset) : uvec4(0u);
    return od_ScopeShading(int(texel.x), int(texel.y), texel.zw);
}

struct od_TexelGrid {
    ivec2 step;
    ivec2 offset;
};

od_TexelGrid od_fetch_texel_grid(od_QuadInstance quad) {
    ivec4 texel = ivec4(od_fetch_stream(od_aux_offset + quad.scope_aux_index + int(OD_SCOPE_ALIGNMENT)));
    return od_TexelGrid(texel.xy, texel.zw);
}

#endif
