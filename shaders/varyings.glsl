// The interface between the two stages, and the switches that both derive from ShaderFeatures. All
// varyings together must pack into the 15 vectors that ES 3.0 guarantees.

#ifdef OD_VERTEX_STAGE
#define OD_VARYING out
#else
#define OD_VARYING in
#endif

#if defined(OD_LINEAR_FILTER) || defined(OD_SHARP_FILTER) || defined(OD_HOST_TEXTURE)
#define OD_FILTERED
#endif

#if defined(OD_EFFECT) || defined(OD_MATERIALS)
#define OD_USER_CODE
#endif

// An additive quad is one that writes alpha 0. Usually its tint's alpha is zeroed per vertex, but
// these features need the true alpha, so the fragment shader zeroes it last.
#if defined(OD_FLASH) || defined(OD_SRGB_DECODE) || defined(OD_EFFECT) || defined(OD_DUAL_SOURCE)
#define OD_LATE_BLEND
#endif

// An axis-aligned quad is clipped to an axis-aligned rectangle by moving its corners. Any other
// combination needs a test per fragment.
#if defined(OD_CLIP_CHAIN) || defined(OD_CLIP) && defined(OD_ROTATED_UNDER_CLIP)
#define OD_CLIP_FRAGMENTS
#elif defined(OD_CLIP)
#define OD_CLIP_CORNERS
#endif

// Corners are snapped to a grid of OD_SUBPIXEL_COUNT steps per pixel, then moved up and left by half
// a step. So no edge of a quad or of a texel lies on a pixel centre, where the driver's fill rule or
// a rounding error would decide the side.
const float OD_EDGE_BIAS = 0.5 / OD_SUBPIXEL_COUNT;

#ifdef OD_POINTS
flat OD_VARYING vec4 od_window_to_texel; // texels per pixel in xy, and texel (0, 0)'s window position in zw
#else
// From the source's top left. Under a texel grid, it counts pixels from the quad's first instead.
OD_VARYING vec2 od_texel;
#endif
#ifdef OD_TEXEL_GRID
// From those pixels to texels in fixed point: a step in xy and an offset in zw. Zero without a grid.
flat OD_VARYING ivec4 od_pixel_to_texel;
#endif
// xy: the source's top left. z: its page, or in an image source the complement of its slot. w: its
// last column and row, as two 16-bit halves. They share one vector because each further one makes
// small sprites a tenth slower on llvmpipe.
flat OD_VARYING ivec4 od_source;

// Premultiplied.
#ifdef OD_VERTEX_QUADS
OD_VARYING vec4 od_tint;
#else
flat OD_VARYING vec4 od_tint;
#endif

#ifdef OD_FILTERED
const int OD_NEAREST = 0, OD_LINEAR = 1, OD_SHARP = 2, OD_DISTANCE_FIELD = 3;
// Its two lower bits tell whether the source ends at the right edge of its sprite, and at the bottom.
const int OD_MIPMAP = 4;
flat OD_VARYING int od_filter;
flat OD_VARYING float od_texel_bias; // how far the edge bias moved the texels, in pixels
#endif
#ifdef OD_TILE_LOOKUP
flat OD_VARYING int od_tile_lookup; // the aux index of the quad's TileLookupSource, or 0
#endif
#ifdef OD_SHARP_BAKED_CHUNKS
flat OD_VARYING vec2 od_cell_size; // larger than any source, except in a baked chunk
#endif
#ifdef OD_LATE_BLEND
flat OD_VARYING uint od_blend;
#endif
#ifdef OD_LIGHTS
// x: ScopeShading::lights, which is 0 if unlit. y: the source's slot if it has a normal map, or else 0.
// zw: the source's top left in that slot's piece.
flat OD_VARYING ivec4 od_lighting;
#endif
#ifdef OD_FLASH
flat OD_VARYING vec4 od_flash;
#endif
#if defined(OD_CLIP_FRAGMENTS) || defined(OD_USER_CODE) || defined(OD_LIGHTS)
OD_VARYING vec2 od_position; // on the canvas
#endif
#ifdef OD_NINE_SLICES
flat OD_VARYING vec4 od_center_rect;  // the centre slice's least and greatest corner, in od_texel's units
flat OD_VARYING vec2 od_center_scale; // source texels per such unit within it
#endif
#ifdef OD_SHAPES
flat OD_VARYING vec4 od_shape; // the half size, the radius and CoverageFlags; zero unless a shape
#endif
#if defined(OD_STYLED_SHAPES) || defined(OD_PATHS)
flat OD_VARYING uvec4 od_shape_details; // a PathTile, or else zero in xy and a shape's thickness and blur
#endif
#ifdef OD_CLIP_FRAGMENTS
flat OD_VARYING vec4 od_clip_rect;
#endif
#ifdef OD_CLIP_CHAIN
flat OD_VARYING int od_clip_chain;
#endif
#ifdef OD_USER_CODE
flat OD_VARYING int od_scope_aux_index;
#endif
#ifdef OD_MATERIALS
flat OD_VARYING ivec3 od_material; // its parameters' offset in the stream or 0, its id, and whether it has a margin
#endif
#ifdef OD_EFFECT
flat OD_VARYING vec2 od_texel_offset;
#endif
