// onedraw: an OpenGL 2D renderer that draws a frame in one draw call. The manual is docs/c.md.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// This file is generated from src/capi: cargo run --manifest-path tests/c/header/Cargo.toml
//
// Units     Lengths are pixels, y runs down, angles are radians clockwise, and times are seconds.
// Results   A function that can fail returns an od_result, and writes `out` only on success. No
//           Rust panic unwinds into the caller.
// Handles   A handle is a value, not a pointer. One that is zero, destroyed, of another type or from
//           another context is an error. Destroying a zero handle does nothing.
// Structs   Initialise a descriptor to zero and set what you need. A zero field selects the default
//           that its comment states, and otherwise means zero.
// Pointers  NULL is an error, unless the comment allows it or the array's count is 0. Any other
//           pointer must be valid for its type and count. Only od_embedded_file.data is kept after
//           the call. Strings are NUL-terminated UTF-8.
// Threads   A context may move between threads, but only one may use it at a time. Different
//           contexts may be used concurrently.
// Frames    od_draw_, od_fill_, od_stroke_, od_sort_ and od_push_ functions record into the frame
//           that od_begin_frame opened, in paint order. They make no GL call.

#ifndef ONEDRAW_H
#define ONEDRAW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define OD_LITERAL(type) type
#else
#define OD_LITERAL(type) (type)
#endif

/// An od_color from four channels, each from 0 to 255.
#define OD_RGBA(r, g, b, a) \
    (OD_LITERAL(od_color){(uint8_t)(r), (uint8_t)(g), (uint8_t)(b), (uint8_t)(a)})
/// An opaque od_color from 0xRRGGBB. It evaluates `rgb` three times.
#define OD_HEX(rgb) OD_RGBA((rgb) >> 16 & 255, (rgb) >> 8 & 255, (rgb) & 255, 255)
#define OD_WHITE OD_HEX(0xffffff)
#define OD_BLACK OD_HEX(0x000000)


/// The outcome of a call. After any value but `OD_OK`, `od_get_last_error` has the details.
///
typedef enum {
    /// The call succeeded.
    OD_OK = 0,
    /// A required pointer is `NULL`.
    OD_ERROR_NULL_POINTER = 1,
    /// A handle or a sprite is zero, destroyed, of another type or from another context.
    OD_ERROR_INVALID_HANDLE = 2,
    /// A string is not valid UTF-8.
    OD_ERROR_INVALID_UTF8 = 3,
    /// A value is out of range, not finite, or inconsistent with another.
    OD_ERROR_INVALID_ARGUMENT = 4,
    /// A scope was popped without a push, or is still open at the end of the frame.
    OD_ERROR_UNBALANCED_SCOPE = 5,
    /// The call is not allowed now, such as a draw outside a frame.
    OD_ERROR_INVALID_STATE = 6,
    /// A file, or a name in a file, does not exist.
    OD_ERROR_NOT_FOUND = 7,
    /// A file cannot be read or written, is malformed, or uses an unsupported feature.
    OD_ERROR_FILE = 8,
    /// The atlas has no space left. Its sprites still draw.
    OD_ERROR_ATLAS_FULL = 9,
    /// A limit of the library or of the GL context is exceeded.
    OD_ERROR_LIMIT = 10,
    /// A shader does not compile, or lacks a uniform.
    OD_ERROR_SHADER = 11,
    /// The GL context is missing, too old, lost or out of memory.
    OD_ERROR_GL = 12,
    /// A bug in the library. The context can now only be destroyed.
    OD_ERROR_PANIC = 13,
} od_result;

/// How an image is sampled when it is scaled or rotated.
enum od_filter
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Hard-edged texels, for pixel art.
    OD_FILTER_NEAREST,
    /// Bilinear.
    OD_FILTER_LINEAR,
    /// Trilinear, for an image that is drawn smaller than its size.
    OD_FILTER_MIPMAP,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_filter od_filter;
#else
typedef uint8_t od_filter;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// How a logical size is fitted to a window. The letterbox bars are not drawn to.
enum od_fit
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// As large as fits, keeping the aspect ratio.
    OD_FIT_CONTAIN,
    /// The largest integer multiple that fits.
    OD_FIT_INTEGER,
    /// Fills the window, keeping the aspect ratio, and crops the excess.
    OD_FIT_COVER,
    /// Fills the window, whatever the aspect ratio.
    OD_FIT_STRETCH,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_fit od_fit;
#else
typedef uint8_t od_fit;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// A reflection of an image within its rectangle. The diagonal one applies first, as in Tiled.
enum od_flip
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    OD_FLIP_NONE = 0,
    /// Swaps left and right.
    OD_FLIP_X = 1,
    /// Swaps top and bottom.
    OD_FLIP_Y = 2,
    OD_FLIP_XY = 3,
    /// Transposes, which also swaps width and height.
    OD_FLIP_DIAGONAL = 4,
    /// A quarter turn clockwise.
    OD_FLIP_DIAGONAL_X = 5,
    /// A quarter turn anticlockwise.
    OD_FLIP_DIAGONAL_Y = 6,
    OD_FLIP_DIAGONAL_XY = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_flip od_flip;
#else
typedef uint8_t od_flip;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// How a draw combines with the target.
enum od_blend
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Covers the target in proportion to alpha.
    OD_BLEND_NORMAL,
    /// Adds its colour, weighted by alpha.
    OD_BLEND_ADDITIVE,
    /// Multiplies the target by its colour, which darkens.
    OD_BLEND_MULTIPLY,
    /// Multiplies the complements of both colours, which lightens.
    OD_BLEND_SCREEN,
    /// Makes the target transparent in proportion to alpha.
    OD_BLEND_ERASE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_blend od_blend;
#else
typedef uint8_t od_blend;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The geometry of an `od_shape`, with the fields that it uses.
enum od_shape_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// `rect`, and `radius` for its corners.
    OD_SHAPE_KIND_RECT,
    /// `center` and `radius`.
    OD_SHAPE_KIND_CIRCLE,
    /// `center` and `radii`.
    OD_SHAPE_KIND_ELLIPSE,
    /// All that is within `radius` of the line between `from` and `to`.
    OD_SHAPE_KIND_CAPSULE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_shape_kind od_shape_kind;
#else
typedef uint8_t od_shape_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The shape of a stroke's ends, as in SVG.
enum od_line_cap
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    OD_LINE_CAP_BUTT,
    OD_LINE_CAP_ROUND,
    OD_LINE_CAP_SQUARE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_line_cap od_line_cap;
#else
typedef uint8_t od_line_cap;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The shape of a stroke's corners, as in SVG.
enum od_line_join
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    OD_LINE_JOIN_MITER,
    OD_LINE_JOIN_ROUND,
    OD_LINE_JOIN_BEVEL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_line_join od_line_join;
#else
typedef uint8_t od_line_join;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// Which points a fill covers, by their winding number.
enum od_fill_rule
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// A hole must run against its outer contour.
    OD_FILL_RULE_NON_ZERO,
    /// Any contour within another is a hole.
    OD_FILL_RULE_EVEN_ODD,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_fill_rule od_fill_rule;
#else
typedef uint8_t od_fill_rule;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The alignment of lines, about the text's position or within its wrap width.
enum od_align
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    OD_ALIGN_LEFT,
    OD_ALIGN_CENTER,
    OD_ALIGN_RIGHT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_align od_align;
#else
typedef uint8_t od_align;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What an animation does after its last frame.
enum od_playback
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// 0 1 2 0 1 2.
    OD_PLAYBACK_LOOP,
    /// Holds the last frame.
    OD_PLAYBACK_ONCE,
    /// 0 1 2 1 0 1.
    OD_PLAYBACK_PING_PONG,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_playback od_playback;
#else
typedef uint8_t od_playback;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What a sprite does at the edges of a motion's area.
enum od_edge_mode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// The area is ignored.
    OD_EDGE_MODE_NONE,
    /// It enters at the opposite edge.
    OD_EDGE_MODE_WRAP,
    /// Its path is reflected.
    OD_EDGE_MODE_BOUNCE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_edge_mode od_edge_mode;
#else
typedef uint8_t od_edge_mode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The shape of a grid's cells, as in Tiled.
enum od_orientation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    OD_ORIENTATION_ORTHOGONAL,
    OD_ORIENTATION_ISOMETRIC,
    OD_ORIENTATION_STAGGERED,
    OD_ORIENTATION_HEXAGONAL,
    OD_ORIENTATION_OBLIQUE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_orientation od_orientation;
#else
typedef uint8_t od_orientation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The order in which cells are painted: the direction within a row, then that of the rows.
enum od_paint_order
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    OD_PAINT_ORDER_RIGHT_DOWN,
    OD_PAINT_ORDER_RIGHT_UP,
    OD_PAINT_ORDER_LEFT_DOWN,
    OD_PAINT_ORDER_LEFT_UP,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_paint_order od_paint_order;
#else
typedef uint8_t od_paint_order;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// Which rows or columns are offset by half a cell.
enum od_stagger
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    OD_STAGGER_ODD_ROWS,
    OD_STAGGER_EVEN_ROWS,
    OD_STAGGER_ODD_COLUMNS,
    OD_STAGGER_EVEN_COLUMNS,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_stagger od_stagger;
#else
typedef uint8_t od_stagger;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The contents of a layer.
enum od_layer_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    OD_LAYER_KIND_TILES,
    OD_LAYER_KIND_OBJECTS,
    OD_LAYER_KIND_IMAGE,
    /// Its children follow it.
    OD_LAYER_KIND_GROUP,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_layer_kind od_layer_kind;
#else
typedef uint8_t od_layer_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The geometry or content of an object.
enum od_object_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    OD_OBJECT_KIND_RECTANGLE,
    OD_OBJECT_KIND_ELLIPSE,
    OD_OBJECT_KIND_CAPSULE,
    OD_OBJECT_KIND_POINT,
    OD_OBJECT_KIND_POLYGON,
    OD_OBJECT_KIND_POLYLINE,
    OD_OBJECT_KIND_TEXT,
    OD_OBJECT_KIND_TILE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_object_kind od_object_kind;
#else
typedef uint8_t od_object_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What has a property, with the fields of `od_property_owner` that select it.
enum od_owner_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    OD_OWNER_KIND_MAP,
    /// `layer_index`.
    OD_OWNER_KIND_LAYER,
    /// `layer_index` and `object_index`.
    OD_OWNER_KIND_OBJECT,
    /// `tile`.
    OD_OWNER_KIND_TILE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_owner_kind od_owner_kind;
#else
typedef uint8_t od_owner_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The type of a property, with the field of `od_property` that holds its value.
enum od_property_kind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// `integer`: 0 or 1.
    OD_PROPERTY_KIND_BOOL,
    /// `integer`, and `number` too.
    OD_PROPERTY_KIND_INT,
    /// `number`.
    OD_PROPERTY_KIND_FLOAT,
    /// `string`.
    OD_PROPERTY_KIND_STRING,
    /// `color`.
    OD_PROPERTY_KIND_COLOR,
    /// `string`: the path in the map's source.
    OD_PROPERTY_KIND_FILE,
    /// `integer`: the object's id.
    OD_PROPERTY_KIND_OBJECT,
    /// `integer`: an `od_tile`.
    OD_PROPERTY_KIND_TILE,
    /// A class or a list, whose members are not available.
    OD_PROPERTY_KIND_COMPOSITE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum od_property_kind od_property_kind;
#else
typedef uint8_t od_property_kind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// A size in pixels or in cells.
typedef struct {
    uint32_t width;
    uint32_t height;
} od_size;

/// The size of an atlas. The default is what every GL context supports.
typedef struct {
    /// Each side is a power of two from 4 to 32,768. The default is 1024 x 1024.
    od_size page_size;
    /// From 1 to 65,536. The default is 256. Pages take memory only once they are needed.
    uint32_t max_pages;
} od_atlas_limits;

/// An atlas, the frame that is being recorded, and every other object. It needs no GL context.
typedef struct {
    uint64_t id;
} od_context;

/// The address of a GL function.
typedef void (*od_gl_function)(void);

/// Returns the GL function `name`, or `NULL`. `glfwGetProcAddress`, `eglGetProcAddress` and SDL 3's
/// `SDL_GL_GetProcAddress` have this type.
typedef od_gl_function (*od_gl_loader)(const char *name);

/// The GL objects that draw frames in one GL context.
typedef struct {
    uint64_t id;
} od_renderer;

/// The counts for one `od_render`.
typedef struct {
    /// One, or none for an empty frame, and one more for each pass into a render target.
    uint32_t draw_calls;
    /// Quads drawn: one for each sprite, tile, glyph or part of a shape.
    size_t quads;
    /// Quads outside the view or a clip.
    size_t culled;
    /// Quads that occlusion culling removed.
    size_t hidden;
    /// Draws and pushes that failed, so that one test covers a whole frame.
    size_t rejected;
    size_t bytes_uploaded;
    /// The part of `bytes_uploaded` that was atlas pixels.
    size_t atlas_bytes_uploaded;
    size_t page_count;
    /// How full the pages are on average, from 0 to 1.
    float page_fill;
} od_stats;

/// GLSL that shades some draws, with values for its uniforms.
typedef struct {
    uint64_t id;
} od_material;

/// GLSL that shades a whole frame, with values for its uniforms.
typedef struct {
    uint64_t id;
} od_effect;

/// A `GL_TEXTURE_2D` that the host owns. Only its base level is read.
typedef struct {
    /// The name from `glGenTextures`.
    uint32_t texture;
    /// Set it for a texture that was drawn to as a window is. By default the top row is first.
    bool is_bottom_row_first;
    bool is_premultiplied;
    /// Whether sampling it returns linear light, as an sRGB format does.
    bool is_srgb;
} od_host_texture;

/// A rectangle of pixels in an image, from its top left corner.
typedef struct {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} od_region;

/// A view of RGBA pixels: one byte per channel, top row first, with no padding between rows.
typedef struct {
    /// `4 * size.width * size.height` bytes.
    const void *rgba;
    od_size size;
    /// The part to use. The default is the whole image.
    od_region crop;
    od_filter filter;
    /// Whether the colours are already multiplied by alpha.
    bool is_premultiplied;
} od_pixels;

/// A handle to an image in the atlas. Its fields are read-only. A zero sprite draws nothing, and
/// that is no error.
typedef struct {
    uint64_t id;
    /// In pixels.
    float width;
    float height;
} od_sprite;

/// How a sheet is divided into cells, which are numbered row by row. Set either `cell_size`, or
/// `columns` and `rows`.
typedef struct {
    /// As many cells of this size as fit.
    od_size cell_size;
    /// These must divide the sheet evenly.
    uint32_t columns;
    uint32_t rows;
    /// The pixels between the sheet's edge and its outermost cells.
    uint32_t margin;
    /// The pixels between adjacent cells.
    uint32_t spacing;
} od_grid;

/// A width in pixels for each edge.
typedef struct {
    uint32_t left;
    uint32_t top;
    uint32_t right;
    uint32_t bottom;
} od_insets;

/// The state of an atlas.
typedef struct {
    od_atlas_limits limits;
    /// The pages in use.
    size_t page_count;
} od_atlas_info;

/// The target's size, and the coordinates that a frame uses on it. By default a unit is a pixel. Set
/// at most one of `logical_size`, `scale_factor` and `projection`.
typedef struct {
    /// The framebuffer's size in pixels. With a side of 0, nothing is drawn.
    od_size size;
    /// A fixed size in the frame's units, which `fit` fits to the window.
    od_size logical_size;
    /// Pixels per unit, for a high-density screen.
    double scale_factor;
    /// A column-major 4 x 4 matrix from the frame's (x, y, z, 1) to clip space.
    const float *projection;
    /// Makes the window a part of a larger framebuffer, at the x and y that `glViewport` takes.
    int32_t viewport_x;
    int32_t viewport_y;
    od_fit fit;
    /// Keeps the texels of pixel art even when it is rotated or at a fractional scale.
    bool is_sharp;
    /// Puts the image's top in the target's first row, as an uploaded texture has it.
    bool is_for_texture;
    /// Tests against the depth buffer with the host's depth function. Depth is not written.
    bool is_depth_tested;
    /// Clips to the host's scissor box, if its scissor test is enabled.
    bool is_scissored;
} od_view;

/// A point or a vector that stays precise far from the origin.
typedef struct {
    double x;
    double y;
} od_dvec2;

/// An axis-aligned box in the world.
typedef struct {
    od_dvec2 min;
    od_dvec2 max;
} od_bounds;

/// A point or a vector.
typedef struct {
    float x;
    float y;
} od_vec2;

/// Scrolls, zooms and rotates a world.
typedef struct {
    /// The point of the world that is shown at the anchor.
    od_dvec2 position;
    /// A point of the view, as fractions of its size: {0.5f, 0.5f} is the centre.
    od_vec2 anchor;
    /// Logical pixels per world unit. The default is 1.
    float zoom;
    /// The camera's rotation. The world appears to rotate the other way.
    float rotation;
} od_camera;

/// An sRGB colour with straight alpha.
typedef struct {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} od_color;
#define od_color_WHITE (od_color){ .r = 255, .g = 255, .b = 255, .a = 255 }

/// Where and how a sprite is drawn.
typedef struct {
    /// Where the anchor is.
    od_vec2 position;
    /// The pivot of scale and rotation, as fractions of the size: {0.5f, 0.5f} is the centre.
    od_vec2 anchor;
    /// The default is {1, 1}. A negative factor mirrors about the anchor.
    od_vec2 scale;
    /// Stretches the image to this size, and overrides `scale`.
    od_vec2 size;
    float rotation;
    /// Multiplies the image, and its alpha fades it. The default is white.
    od_color tint;
    /// Mixed into the tinted image by its alpha. Opaque white gives a hit flash.
    od_color flash;
    od_flip flip;
    od_blend blend;
    /// Makes a zero `scale` or `tint` mean zero. Set it if an animation can reach that value.
    bool disable_defaults;
} od_draw_params;

/// The values that differ between many copies of one sprite. They are read in place, from the
/// program's own arrays or from the members of an array of structs.
typedef struct {
    size_t count;
    /// The bytes from one element of each array to the next. By default each array is packed.
    size_t stride;
    const od_vec2 *positions;
    /// Optional.
    const float *rotations;
    /// Optional.
    const od_vec2 *scales;
    /// Optional.
    const od_color *tints;
} od_sprite_arrays;

/// One element of a list or a group.
typedef struct {
    od_sprite sprite;
    od_draw_params params;
} od_sprite_draw;

/// A rectangle, from its top left corner.
typedef struct {
    float x;
    float y;
    float width;
    float height;
} od_rect;

/// A sprite whose corners keep their size while its edges and centre stretch.
typedef struct {
    od_sprite sprite;
    od_insets borders;
    /// Draws the borders at this multiple of their size. The default is 1.
    float border_scale;
} od_nine_slice;

/// A static batch: sprites that are uploaded once.
typedef struct {
    uint64_t id;
} od_group;

/// An anti-aliased shape that is drawn as one quad, or used as a mask.
typedef struct {
    od_shape_kind kind;
    od_rect rect;
    od_vec2 center;
    od_vec2 from;
    od_vec2 to;
    od_vec2 radii;
    float radius;
    /// About its centre.
    float rotation;
    /// Keeps only a border of this thickness, inside the edge. By default it is filled.
    float outline_thickness;
    /// Fades the edge over this distance on each side, for a shadow, a glow or a soft mask.
    float blur;
    /// It has no default. A mask ignores it.
    od_color color;
} od_shape;

/// A corner of a shaded polygon.
typedef struct {
    od_vec2 position;
    od_color color;
} od_shaded_point;

/// How a line is drawn along a path.
typedef struct {
    /// It has no default.
    float thickness;
    od_line_cap cap;
    od_line_join join;
    /// Bevels a miter that is longer than this times the thickness. The default is 4.
    float miter_limit;
    /// How far into the dash pattern each contour starts.
    float dash_offset;
    /// The lengths of alternate dashes and gaps. By default the line is solid.
    const float *dashes;
    size_t dash_count;
} od_stroke;

/// Contours of lines, curves and arcs.
typedef struct {
    uint64_t id;
} od_path;

/// One vertex of a mesh.
typedef struct {
    od_vec2 position;
    /// From {0, 0} at the sprite's top left to {1, 1} at its bottom right.
    od_vec2 uv;
    /// Multiplies the sprite. It has no default.
    od_color color;
} od_vertex;

/// Indexed triangles in either winding. Set one of `indices16` and `indices32`.
typedef struct {
    /// By default the mesh has only its vertex colours.
    od_sprite sprite;
    const od_vertex *vertices;
    size_t vertex_count;
    const uint16_t *indices16;
    const uint32_t *indices32;
    /// A multiple of 3.
    size_t index_count;
} od_mesh;

/// One point on the centre line of a strip.
typedef struct {
    od_vec2 position;
    float width;
    /// Multiplies the sprite. It has no default.
    od_color color;
} od_strip_point;

/// A ribbon, such as a trail or a rope. The sprite's x axis runs along it.
typedef struct {
    /// By default the strip has only the colours of its points.
    od_sprite sprite;
    const od_strip_point *points;
    size_t point_count;
    /// The distance that one copy of the sprite covers. By default one copy covers the whole strip.
    float repeat_length;
    /// How far into a copy the strip starts. It needs `repeat_length`.
    float repeat_offset;
} od_strip;

/// Scales, then rotates, then translates.
typedef struct {
    od_vec2 position;
    /// The default is {1, 1}.
    od_vec2 scale;
    float rotation;
    /// Makes a zero `scale` mean zero.
    bool disable_defaults;
} od_transform;

/// Any affine transform: the images of the two axes and of the origin.
typedef struct {
    od_dvec2 x_axis;
    od_dvec2 y_axis;
    od_dvec2 translation;
} od_matrix;

/// A virtual file system: a directory, a zip archive or files in memory.
typedef struct {
    uint64_t id;
} od_source;

/// The value of a variation axis, such as "wght" or "wdth".
typedef struct {
    const char *axis;
    float value;
} od_font_variation;

/// The value of an OpenType feature, such as "tnum": 0 disables it, and 1 enables it.
typedef struct {
    const char *tag;
    uint32_t value;
} od_font_feature;

/// The options of a TrueType or OpenType font.
typedef struct {
    /// Where the path is looked up. The default is the disk.
    od_source source;
    /// The index of the font in a .ttc file.
    uint32_t collection_index;
    /// The em size in pixels, for a style that has none. The default is 16.
    float size;
    /// Optional. A BCP 47 tag, such as "ja", that selects glyph forms.
    const char *language;
    const od_font_variation *variations;
    size_t variation_count;
    const od_font_feature *features;
    size_t feature_count;
} od_font_options;

/// A TrueType font, a bitmap font, or a stack of fonts.
typedef struct {
    uint64_t id;
} od_font;

/// The options that loaders share. Each takes `NULL` for the defaults.
typedef struct {
    /// Where paths are looked up. The default is the disk.
    od_source source;
    /// The filter of the sprites.
    od_filter filter;
} od_load_options;

/// A font's metrics, in pixels at its native size.
typedef struct {
    /// The size for a style that has none.
    float size;
    /// From the top of a line to its baseline.
    float ascent;
    /// From the top of one line to the top of the next.
    float line_height;
} od_font_metrics;

/// One character of a bitmap font.
typedef struct {
    uint32_t code_point;
    /// The distance to the next glyph's origin.
    float advance;
    /// Zero for a blank glyph. It stays the caller's.
    od_sprite sprite;
    /// The sprite's top left corner, from the pen position at the top of the line.
    od_vec2 offset;
} od_glyph;

/// Adds `amount` to the advance of the code point `first` when `second` follows it.
typedef struct {
    uint32_t first;
    uint32_t second;
    float amount;
} od_kerning_pair;

/// A bitmap font that the program defines.
typedef struct {
    od_font_metrics metrics;
    const od_glyph *glyphs;
    size_t glyph_count;
    const od_kerning_pair *kerning_pairs;
    size_t kerning_pair_count;
} od_bitmap_font_desc;

/// The position, size, colour and layout of a text. Each function takes `NULL` for the defaults.
typedef struct {
    /// The top of the first line.
    od_vec2 position;
    /// The default is the font's own size.
    float size;
    /// Its alpha fades the whole text. The default is white.
    od_color color;
    od_align align;
    /// By default lines do not wrap.
    float wrap_width;
    /// Multiplies the distance between lines. The default is 1.
    float line_spacing;
    /// By default there is no outline.
    float outline_width;
    od_color outline_color;
    od_vec2 shadow_offset;
    /// By default there is no shadow.
    od_color shadow_color;
    /// With `has_reveal_count`, only this many characters are drawn, as for a typewriter effect.
    size_t reveal_count;
    bool has_reveal_count;
    /// Makes a zero `size` or `color` mean zero. Set it if an animation can reach that value.
    bool disable_defaults;
} od_text_style;

/// A part of a text, or an inline sprite. What is zero comes from the text's font and style.
typedef struct {
    const char *text;
    /// Replaces `text`. It is as high as the span's size.
    od_sprite sprite;
    od_font font;
    float size;
    od_color color;
} od_span;

/// A text that is laid out once, for drawing many times, hit-testing and carets.
typedef struct {
    uint64_t id;
} od_text_layout;

/// The size of a layout.
typedef struct {
    /// The width of the longest line, and the total height.
    od_vec2 size;
    size_t line_count;
    /// The bytes in the text of all spans. An inline sprite counts as 3.
    size_t text_length;
} od_text_layout_info;

/// What is at a point of a layout.
typedef struct {
    /// The byte index of the nearest caret position.
    size_t text_index;
    /// The index of the span under the point, if `has_span`.
    size_t span_index;
    bool has_span;
} od_text_hit;

/// A caret position.
typedef struct {
    /// It has no width, and is as high as the line.
    od_rect rect;
    /// The byte indices of the adjacent caret positions, in logical order.
    size_t previous_index;
    size_t next_index;
} od_caret;

/// The frames of an animation.
typedef struct {
    const od_sprite *sprites;
    size_t frame_count;
    /// The duration of every frame. The default is 0.5.
    double frame_duration;
    /// Optional. A duration for each frame, which overrides `frame_duration`.
    const double *durations;
    od_playback playback;
    /// Plays from the last frame to the first.
    bool is_reversed;
} od_animation_desc;

/// A sequence of sprites with durations. It has no playback state.
typedef struct {
    uint64_t id;
} od_animation;

/// The state of an animation at one time.
typedef struct {
    od_sprite sprite;
    size_t frame_index;
    /// Whether an `OD_PLAYBACK_ONCE` animation has shown its last frame for its whole duration.
    bool is_finished;
} od_animation_sample;

/// How sprites move and change with their age. Times are rounded to milliseconds.
typedef struct {
    /// By default sprites live for ever, and their scale and colour stay at the first key.
    double lifetime;
    /// What follows the lifetime. After `OD_PLAYBACK_ONCE` a sprite disappears.
    od_playback playback;
    /// In units per second squared.
    od_vec2 acceleration;
    /// Velocity decays as `exp(-drag * age)`.
    float drag;
    /// With a period, `amplitude * sin(2 * pi * age / period)` is added to the position.
    double period;
    od_vec2 amplitude;
    /// Adds a clockwise ellipse whose radii are `amplitude` instead.
    bool is_orbit;
    od_edge_mode edge_mode;
    od_rect area;
    /// Factors on the scale, evenly spaced over the lifetime. The first `scale_count` apply.
    float scales[4];
    size_t scale_count;
    /// Factors on the tint, evenly spaced over the lifetime. The first `color_count` apply.
    od_color colors[4];
    size_t color_count;
} od_motion;

/// The initial state of one animated sprite.
typedef struct {
    od_draw_params params;
    /// In units per second.
    od_vec2 velocity;
    /// In radians per second.
    float spin;
    /// Hides it until this time, when it starts.
    double delay;
    /// Starts it this long before time 0, which spreads a loop over its phases.
    double initial_age;
} od_spawn;

/// Sprites that share an image and a motion. Set one of `sprite` and `animation`.
typedef struct {
    od_sprite sprite;
    od_animation animation;
    od_motion motion;
    const od_spawn *spawns;
    size_t spawn_count;
} od_emitter;

/// Sprites or particles that are uploaded once, and that the vertex shader animates.
typedef struct {
    uint64_t id;
} od_animated_group;

/// The size and arrangement of cells.
typedef struct {
    od_size cell_size;
    od_orientation orientation;
    /// For an orthogonal or oblique grid.
    od_paint_order paint_order;
    /// For a staggered or hexagonal grid.
    od_stagger stagger;
    /// For an isometric grid: the map's height. The first cell of its last row touches x = 0.
    uint32_t row_count;
    /// For a hexagonal grid: the length of the two axis-aligned edges.
    uint32_t hexagon_side;
    /// For an oblique grid: how far each row is right of the previous one, and each column below.
    int32_t skew_x;
    int32_t skew_y;
} od_tile_grid;

/// The position of a cell.
typedef struct {
    int32_t column;
    int32_t row;
} od_cell;

/// Tiles and layers of cells that the program builds.
typedef struct {
    uint64_t id;
} od_tile_map;

/// The image of a tile. Set one of `sprite` and `animation`. By default it has its own size, from
/// the bottom left corner of its cell.
typedef struct {
    od_sprite sprite;
    od_animation animation;
    /// Moves it right and down, in pixels of its image.
    od_vec2 offset;
    /// The size that it is scaled to.
    od_vec2 size;
    /// Centres it in `size` instead of stretching it.
    bool keeps_aspect_ratio;
} od_tile_desc;

/// The contents of a cell: 0 for none, or a tile number from 1, with any `OD_TILE_` flags. In a loaded
/// map the number is Tiled's global tile id.
typedef uint32_t od_tile;

/// How a layer of a tile map is drawn.
typedef struct {
    /// Where the layer's top left corner is in the world.
    od_dvec2 offset;
    /// As for `od_push_parallax`. The default is {1, 1}.
    od_vec2 parallax;
    /// The default is white.
    od_color tint;
    od_blend blend;
    /// Whether it repeats without end along each axis.
    bool repeats_x;
    bool repeats_y;
    bool is_hidden;
    /// Makes a zero `parallax` or `tint` mean zero.
    bool disable_defaults;
} od_tile_layer_style;

/// A tile that is off the grid.
typedef struct {
    od_tile tile;
    /// Where the anchor is in the world.
    od_dvec2 position;
    /// The size that it is scaled to. It has no default.
    od_vec2 size;
    /// The pivot, as fractions of the size.
    od_vec2 anchor;
    float rotation;
    /// From 0, which is opaque, to 1.
    float transparency;
} od_tile_object;

/// Tiles that are off the grid, with a spatial index.
typedef struct {
    uint64_t id;
} od_tile_objects;

/// A line segment that blocks light from either side.
typedef struct {
    od_vec2 from;
    od_vec2 to;
} od_segment;

/// Static line segments that cast shadows, with a spatial index.
typedef struct {
    uint64_t id;
} od_occluders;

/// A point or spot light. At distance d its brightness is `intensity * (1 - (d / radius)^2)^2`.
typedef struct {
    od_vec2 position;
    float radius;
    /// Its alpha scales the brightness. The default is white.
    od_color color;
    /// Above 1 it overexposes, and below 0 it darkens. The default is 1.
    float intensity;
    /// The distance above the plane, for normal maps. The default is a third of the radius.
    float height;
    /// The axis of the cone.
    float direction;
    /// The full angle of the cone. By default it shines in every direction.
    float cone_angle;
    /// The outer fraction of the cone over which it fades. The default is 0.3.
    float penumbra;
    bool disable_shadows;
    /// Makes a zero `color`, `intensity`, `height` or `penumbra` mean zero.
    bool disable_defaults;
} od_light;

/// The lights and occluders of a scope, in the current coordinates.
typedef struct {
    /// The light that reaches everywhere. By default there is none.
    od_color ambient;
    /// Up to 4,096 may be in view.
    const od_light *lights;
    size_t light_count;
    /// Optional.
    od_occluders occluders;
    /// Segments that may change in each frame, such as doors. They are not indexed.
    const od_segment *moving_occluders;
    size_t moving_occluder_count;
    /// Blurs the edges of shadows over this angle.
    float shadow_softness;
    /// Lets light travel this far past an occluder, so that the face of a wall is lit.
    float shadow_bias;
} od_lighting;

/// A Gaussian blur and its two render targets.
typedef struct {
    uint64_t id;
} od_blur;

/// A glow around bright pixels, and its two render targets.
typedef struct {
    uint64_t id;
} od_bloom;

/// A file in memory.
typedef struct {
    const char *path;
    /// It is not copied, so it must stay valid and unchanged until the context is destroyed.
    const void *data;
    size_t size;
} od_embedded_file;

/// Decoded RGBA pixels.
typedef struct {
    uint64_t id;
} od_image;

/// The frames, tags and slices of a sprite sheet.
typedef struct {
    uint64_t id;
} od_sheet;

/// The contents of a sheet.
typedef struct {
    size_t frame_count;
    size_t tag_count;
} od_sheet_info;

/// One image of a sheet.
typedef struct {
    /// Valid until the sheet is freed.
    const char *name;
    /// Unrotated, and at its untrimmed size.
    od_sprite sprite;
    double duration;
    /// The pivot, for `od_draw_params.anchor`.
    od_vec2 anchor;
    /// Pixels per unit: 2 for @2x art.
    float pixel_density;
} od_sheet_frame;

/// A named rectangle on a frame: an icon, a panel or a hit box. What it lacks is zero.
typedef struct {
    /// The image under it, on the first frame where it is visible.
    od_sprite sprite;
    /// In the pixels of the untrimmed frame.
    od_rect rect;
    /// For `od_nine_slice.borders`.
    od_insets borders;
    /// The insets of a panel's content.
    od_insets padding;
    /// In pixels from its top left corner.
    od_vec2 pivot;
} od_sheet_slice;

/// The options of a map or a world.
typedef struct {
    /// Where paths are looked up. The default is the disk.
    od_source source;
    od_filter filter;
    /// The identifier or IID of an LDtk level. The default is the first.
    const char *level;
    /// The path of the .tiled-project file. By default the nearest one is found.
    const char *project;
} od_map_options;

/// A Tiled map or an LDtk level.
typedef struct {
    uint64_t id;
} od_map;

/// A Tiled world or an LDtk project, of which only the nearby maps are loaded.
typedef struct {
    uint64_t id;
} od_world;

/// The layout of a map.
typedef struct {
    /// Columns and rows. An infinite map has tiles outside them too.
    od_size size;
    od_tile_grid grid;
    /// The pixels that `od_draw_map_export` covers.
    od_bounds bounds;
    size_t layer_count;
    /// Zero if it has none.
    od_color background;
} od_map_info;

/// How a layer of a map is drawn. No field has a default, so start from `od_get_map_layer`.
typedef struct {
    od_dvec2 offset;
    od_dvec2 parallax;
    float opacity;
    od_color tint;
    od_blend blend;
    bool is_visible;
} od_map_layer_style;

/// One layer of a map. Its strings are valid until the map is freed.
typedef struct {
    const char *name;
    const char *class_name;
    od_layer_kind kind;
    size_t object_count;
    /// Each layer of an LDtk level may have its own.
    od_tile_grid grid;
    od_map_layer_style style;
} od_map_layer;

/// One object of a map. Its pointers are valid until the map is freed.
typedef struct {
    uint32_t id;
    od_object_kind kind;
    const char *name;
    const char *class_name;
    /// Where the anchor is, in pixels from the layer's origin. An isometric position is projected.
    od_dvec2 position;
    od_dvec2 size;
    /// As fractions of the size.
    od_dvec2 anchor;
    double rotation;
    /// For a tile object.
    od_tile tile;
    /// For a text object, and otherwise "".
    const char *text;
    /// For a polygon or a polyline, relative to the position and not projected.
    const od_dvec2 *points;
    size_t point_count;
    bool is_visible;
} od_map_object;

/// Selects a map, or one of its layers, objects or tiles.
typedef struct {
    od_owner_kind kind;
    size_t layer_index;
    size_t object_index;
    od_tile tile;
} od_property_owner;

/// The value of a custom property. Unused fields are zero or "".
typedef struct {
    od_property_kind kind;
    int64_t integer;
    double number;
    /// Valid until the map is freed.
    const char *string;
    od_color color;
} od_property;

/// Selects the tile number of an `od_tile`.
#define OD_TILE_NUMBER_MASK (((od_tile)1 << 26) - 1)

/// Multiplied by 0 to 5, rotates a tile on a hexagonal grid clockwise by that many times 60 degrees.
#define OD_TILE_ROTATE_60 ((od_tile)1 << 26)

/// Transposes a tile, before the other flips.
#define OD_TILE_FLIP_DIAGONAL ((od_tile)1 << 29)

/// Swaps a tile's top and bottom.
#define OD_TILE_FLIP_Y ((od_tile)1 << 30)

/// Swaps a tile's left and right.
#define OD_TILE_FLIP_X ((od_tile)1 << 31)

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// -------- Results and errors --------

/// Returns the message of the last failed call on this thread, or "" if there was none. It is valid
/// until another call fails on this thread. A successful call does not clear it.
const char *od_get_last_error(void);

/// Returns the library's version, such as "0.1.0".
const char *od_get_version(void);

// -------- The context --------

/// Creates a context. `limits` may be `NULL`. Up to 255 contexts can exist at a time.
od_result od_create_context(const od_atlas_limits *limits, od_context *out);

/// Frees a context and all its objects. It makes no GL call, so first call `od_destroy_renderer` if
/// the GL context lives on.
od_result od_destroy_context(od_context context);

// -------- The renderer --------

/// Creates a renderer in the current GL context, which is at least OpenGL 3.3 or OpenGL ES 3.0. It
/// changes no GL state. That GL context must be current in each call that is marked "Calls GL".
od_result od_create_renderer(od_context context, od_gl_loader loader, od_renderer *out);

/// Frees a renderer and its GL objects. Calls GL.
od_result od_destroy_renderer(od_context context, od_renderer renderer);

/// Frees a renderer whose GL context is lost or destroyed. A new renderer draws the same sprites.
od_result od_abandon_renderer(od_context context, od_renderer renderer);

/// Ends the frame if it is open, and draws it into the bound framebuffer in one draw call. It
/// restores the GL state that it changes. A frame can be drawn again until a sprite is removed.
/// `stats` may be `NULL`. Calls GL.
od_result od_render(od_context context, od_renderer renderer, od_stats *stats);

/// As `od_render`, but only compiles shaders, so that no later frame stalls. Record one of each
/// material, effect and kind of light first. Calls GL.
od_result od_prepare_shaders(od_context context, od_renderer renderer);

/// Compiles a material now. The message of an error has the driver's log. Calls GL.
od_result od_check_material(od_context context, od_renderer renderer, od_material material);

/// Compiles an effect and checks its uniforms now. Calls GL.
od_result od_check_effect(od_context context, od_renderer renderer, od_effect effect);

/// Uploads what has changed in the atlas now, as a loading screen would. `byte_count` may be `NULL`.
/// Calls GL.
od_result od_upload_atlas(od_context context,
                          od_renderer renderer,
                          size_t *byte_count);

/// Uploads the atlas, then frees its copy of the pixels. A new renderer cannot draw from it
/// afterwards. Call it outside a frame. Calls GL.
od_result od_release_pixels(od_context context, od_renderer renderer);

/// Gets the largest atlas that the renderer's GL context can draw from.
od_result od_get_renderer_limits(od_context context, od_renderer renderer, od_atlas_limits *out);

/// Sets the texture that sprites from `od_add_host_texture` show, or none if `texture` is `NULL`.
od_result od_set_host_texture(od_context context,
                              od_renderer renderer,
                              const od_host_texture *texture);

/// Sets whether the host's GL state is saved and restored around each call, as it is by default.
od_result od_set_restores_state(od_context context, od_renderer renderer, bool restores_state);

/// Declares that only this renderer changes the GL state, so that a frame makes no GL query. The
/// host may then only clear the colour buffer and bind framebuffers, and must pass `true` again after
/// binding one. Passing `false` restores the host's state. Calls GL.
od_result od_set_owns_gl_context(od_context context,
                                 od_renderer renderer,
                                 bool owns_gl_context);

/// Forces occlusion culling on or off. The image is the same. By default the renderer decides.
od_result od_set_occlusion_culling(od_context context, od_renderer renderer, bool is_enabled);

/// Forces drawing small sprites as points on or off. The image is the same. By default the renderer
/// decides.
od_result od_set_point_rendering(od_context context, od_renderer renderer, bool is_enabled);

// -------- The atlas --------

/// Copies an image into the atlas. One that is larger than a page is split, and is still one sprite.
od_result od_add_sprite(od_context context,
                        const od_pixels *pixels,
                        od_sprite *out);

/// Adds all `count` images, or none, and writes `count` sprites to `out`.
od_result od_add_sprites(od_context context, const od_pixels *images, size_t count, od_sprite *out);

/// Gets the number of cells that `grid` cuts from a sheet of `sheet_size`.
od_result od_count_grid_cells(const od_grid *grid, od_size sheet_size, size_t *out);

/// Cuts a sheet into sprites, and writes them to `out`, which has space for `capacity`. The sheet
/// needs no padding.
od_result od_add_grid(od_context context,
                      const od_pixels *sheet,
                      const od_grid *grid,
                      od_sprite *out,
                      size_t capacity);

/// Adds a sprite that is transparent until `od_push_render_target` draws into it.
od_result od_add_render_target(od_context context, od_size size, od_filter filter, od_sprite *out);

/// Adds a sprite that shows the texture of `od_set_host_texture`. It takes no space.
od_result od_add_host_texture(od_context context, od_size size, od_filter filter, od_sprite *out);

/// Adds transparent margins that take no space. The new handle replaces `sprite`.
od_result od_pad_sprite(od_context context, od_sprite sprite, od_insets margins, od_sprite *out);

/// Gives a sprite new pixels of the same size. An open frame shows them in its earlier draws too.
od_result od_replace_sprite(od_context context, od_sprite sprite, const od_pixels *pixels);

/// Removes a sprite, so that its space is reused. Call it outside a frame.
od_result od_remove_sprite(od_context context, od_sprite sprite);

/// Gets whether `sprite` is in the atlas.
od_result od_has_sprite(od_context context, od_sprite sprite, bool *out);

/// Gives a sprite relief under lights. In `normals`, red points right and green points up.
od_result od_set_normal_map(od_context context, od_sprite sprite, const od_pixels *normals);

/// `od_set_normal_map` for the sprites from `od_add_grid`, from a sheet with the same layout.
od_result od_set_grid_normal_maps(od_context context,
                                  const od_sprite *sprites,
                                  size_t count,
                                  const od_pixels *sheet,
                                  const od_grid *grid);

/// Gets the atlas's limits and page count.
od_result od_get_atlas_info(od_context context, od_atlas_info *out);

/// Gets the fraction of a page that is in use, from 0 to 1.
od_result od_get_page_fill(od_context context, size_t page_index, float *out);

/// Copies a page as RGBA with straight alpha to `out`, which has space for `capacity` bytes.
od_result od_read_page(od_context context, size_t page_index, uint8_t *out, size_t capacity);

// -------- Frames and views --------

/// Opens a frame, and discards the previous one with any scopes that it left open. To check a frame
/// that is not rendered, call `od_end_frame`.
od_result od_begin_frame(od_context context, const od_view *view);

/// Ends the open frame without drawing it. `od_render` does this too. If a scope is still open, it
/// fails and the frame stays open.
od_result od_end_frame(od_context context);

/// Gets the number of quads that the open frame, or the innermost render target, has recorded.
od_result od_get_quad_count(od_context context, size_t *out);

/// Gets the box around all that is visible, in the current coordinates. It is zero if nothing is.
od_result od_get_visible_bounds(od_context context, od_bounds *out);

/// Converts a window position, such as the mouse's in framebuffer pixels, to the world of `camera`.
/// With a `NULL` camera it converts to the frame's coordinates.
od_result od_convert_window_to_world(const od_view *view,
                                     const od_camera *camera,
                                     od_dvec2 position,
                                     od_dvec2 *out);

/// The inverse of `od_convert_window_to_world`.
od_result od_convert_world_to_window(const od_view *view,
                                     const od_camera *camera,
                                     od_dvec2 point,
                                     od_dvec2 *out);

// -------- Sprites and groups --------

/// Draws a sprite.
od_result od_draw_sprite(od_context context, od_sprite sprite, const od_draw_params *params);

/// Draws a sprite at its own size, with its top left corner at (`x`, `y`).
od_result od_draw_sprite_at(od_context context, od_sprite sprite, float x, float y);

/// Draws a region of a sprite as if it were the whole. No texel outside the region shows.
od_result od_draw_sprite_part(od_context context,
                              od_sprite sprite,
                              od_region part,
                              const od_draw_params *params);

/// Draws many copies of one sprite, which is the fastest way to draw moving sprites. Each array
/// replaces its field of `params`, which may be `NULL`. An invalid copy is skipped and reported.
od_result od_draw_sprites(od_context context,
                          od_sprite sprite,
                          const od_draw_params *params,
                          const od_sprite_arrays *arrays);

/// Draws different sprites in order. It stops at an invalid enum value. Any other invalid element is
/// skipped and reported.
od_result od_draw_sprite_list(od_context context,
                              const od_sprite_draw *draws,
                              size_t count);

/// Fills a rectangle with copies of a sprite. Changing `offset` scrolls the pattern.
od_result od_draw_repeated(od_context context,
                           od_sprite sprite,
                           od_rect rect,
                           od_vec2 offset,
                           od_color tint);

/// Draws a panel over a rectangle.
od_result od_draw_nine_slice(od_context context,
                             const od_nine_slice *panel,
                             od_rect rect,
                             od_color tint);

/// Records sprites that do not change. From then on a frame spends no time on each.
od_result od_create_group(od_context context,
                          const od_sprite_draw *draws,
                          size_t count,
                          od_group *out);

/// Frees a group. Its sprites stay in the atlas.
od_result od_destroy_group(od_context context, od_group group);

/// Draws a group whole, if any of it is in view.
od_result od_draw_group(od_context context, od_group group);

// -------- Shapes --------

/// Fills the whole view within the current clips, whatever the transform.
od_result od_fill_view(od_context context, od_color color);

/// Fills a rectangle, without anti-aliasing.
od_result od_draw_rect(od_context context, od_rect rect, od_color color);

/// Draws a rectangle's border, inside its edges.
od_result od_draw_rect_outline(od_context context, od_rect rect, float thickness, od_color color);

/// Fills a rectangle with a gradient from its top edge to its bottom edge.
od_result od_draw_vertical_gradient(od_context context,
                                    od_rect rect,
                                    od_color top,
                                    od_color bottom);

/// Fills a rectangle with a gradient from its left edge to its right edge.
od_result od_draw_horizontal_gradient(od_context context,
                                      od_rect rect,
                                      od_color left,
                                      od_color right);

/// Fills a rectangle whose corners have `radius`.
od_result od_draw_rounded_rect(od_context context, od_rect rect, float radius, od_color color);

/// Fills a circle.
od_result od_draw_circle(od_context context, od_vec2 center, float radius, od_color color);

/// Draws a circle's border, inside its radius.
od_result od_draw_circle_outline(od_context context,
                                 od_vec2 center,
                                 float radius,
                                 float thickness,
                                 od_color color);

/// Fills an ellipse with a horizontal and a vertical radius.
od_result od_draw_ellipse(od_context context, od_vec2 center, od_vec2 radii, od_color color);

/// Fills all that is within `radius` of the line between two points.
od_result od_draw_capsule(od_context context,
                          od_vec2 from,
                          od_vec2 to,
                          float radius,
                          od_color color);

/// Draws a straight line that ends square at the two points.
od_result od_draw_line(od_context context,
                       od_vec2 from,
                       od_vec2 to,
                       float thickness,
                       od_color color);

/// Fills the sector of a circle between two angles.
od_result od_draw_sector(od_context context,
                         od_vec2 center,
                         float radius,
                         float start_angle,
                         float end_angle,
                         od_color color);

/// Draws a shape that may be rotated, outlined or blurred.
od_result od_draw_shape(od_context context, const od_shape *shape);

/// Draws shapes in order. It stops at an invalid `kind`. Any other invalid shape is skipped and
/// reported.
od_result od_draw_shapes(od_context context, const od_shape *shapes, size_t count);

// -------- Paths, polygons and strokes --------

/// Fills a polygon, which may be concave and may intersect itself.
od_result od_draw_polygon(od_context context, const od_vec2 *points, size_t count, od_color color);

/// Fills a convex polygon, and interpolates the colours of its corners.
od_result od_draw_shaded_polygon(od_context context, const od_shaded_point *points, size_t count);

/// Draws lines from each point to the next.
od_result od_draw_polyline(od_context context,
                           const od_vec2 *points,
                           size_t count,
                           const od_stroke *stroke,
                           od_color color);

/// Draws a closed polyline, centred on the polygon's edges.
od_result od_draw_polygon_outline(od_context context,
                                  const od_vec2 *points,
                                  size_t count,
                                  const od_stroke *stroke,
                                  od_color color);

/// Draws a line along a circular arc. It runs anticlockwise if the angles descend.
od_result od_draw_arc(od_context context,
                      od_vec2 center,
                      float radius,
                      float start_angle,
                      float end_angle,
                      const od_stroke *stroke,
                      od_color color);

/// Creates an empty path.
od_result od_create_path(od_context context, od_fill_rule fill_rule, od_path *out);

/// Frees a path.
od_result od_destroy_path(od_context context, od_path path);

/// Removes all contours and keeps their memory, so that a path can be rebuilt in each frame.
od_result od_clear_path(od_context context, od_path path);

/// Starts a contour.
od_result od_path_move_to(od_context context, od_path path, od_vec2 point);

/// Adds a straight line.
od_result od_path_line_to(od_context context, od_path path, od_vec2 point);

/// Adds a quadratic Bezier curve.
od_result od_path_quadratic_to(od_context context, od_path path, od_vec2 control, od_vec2 end);

/// Adds a cubic Bezier curve.
od_result od_path_cubic_to(od_context context,
                           od_path path,
                           od_vec2 first_control,
                           od_vec2 second_control,
                           od_vec2 end);

/// Adds a circular arc, after a line to its start if a contour is open.
od_result od_path_add_arc(od_context context,
                          od_path path,
                          od_vec2 center,
                          float radius,
                          float start_angle,
                          float end_angle);

/// Joins the end of the open contour to its start.
od_result od_path_close(od_context context, od_path path);

/// Adds a closed contour through `points`.
od_result od_path_add_polygon(od_context context,
                              od_path path,
                              const od_vec2 *points,
                              size_t count);

/// Adds an ellipse or a circle as a closed, clockwise contour.
od_result od_path_add_ellipse(od_context context, od_path path, od_vec2 center, od_vec2 radii);

/// Adds a rectangle whose corners have `radius` as a closed, clockwise contour.
od_result od_path_add_rounded_rect(od_context context, od_path path, od_rect rect, float radius);

/// Fills a path by its fill rule.
od_result od_fill_path(od_context context, od_path path, od_color color);

/// Draws a line along each contour of a path.
od_result od_stroke_path(od_context context, od_path path, const od_stroke *stroke, od_color color);

// -------- Meshes and strips --------

/// Draws a mesh. Later triangles paint over earlier ones.
od_result od_draw_mesh(od_context context, const od_mesh *mesh);

/// Draws a strip, with mitred joins.
od_result od_draw_strip(od_context context, const od_strip *strip);

// -------- Scopes and sorting --------

/// Closes the innermost scope. Every `od_push_` function opens one, which applies to the draws up to
/// its pop. A push with an invalid argument opens one too, which hides them, so always pop.
od_result od_pop_scope(od_context context);

/// Draws a world through a camera.
od_result od_push_camera(od_context context, const od_camera *camera);

/// Draws in scaled, rotated or translated coordinates.
od_result od_push_transform(od_context context, const od_transform *transform);

/// Draws under any affine transform.
od_result od_push_matrix(od_context context, const od_matrix *matrix);

/// Scrolls at a fraction of the camera's speed: 0 is fixed to the view, and 1 moves with the world.
od_result od_push_parallax(od_context context, od_vec2 factors);

/// Shows only what is inside `rect`, which is in the current coordinates and rotates with them.
od_result od_push_clip(od_context context, od_rect rect);

/// Draws at height `z` in a view that has a projection. It does not change the paint order.
od_result od_push_z(od_context context, float z);

/// Applies `blend` to all that would be drawn with `OD_BLEND_NORMAL`, such as shapes and text.
od_result od_push_blend(od_context context, od_blend blend);

/// Switches the anti-aliasing of shapes, paths and masks, which is on by default.
od_result od_push_antialiasing(od_context context, bool is_enabled);

/// Multiplies the opacity of each draw by the coverage of a shape, or by its complement.
od_result od_push_shape_mask(od_context context, const od_shape *shape, bool is_inverted);

/// Masks by the alpha of a sprite, where `od_draw_sprite` would draw it. `params` may be `NULL`.
od_result od_push_sprite_mask(od_context context,
                              od_sprite sprite,
                              const od_draw_params *params,
                              bool is_inverted);

/// Masks by the stroke of a path, or by its fill if `stroke` is `NULL`.
od_result od_push_path_mask(od_context context,
                            od_path path,
                            const od_stroke *stroke,
                            bool is_inverted);

/// Draws into a sprite from `od_add_render_target`, in one more draw call before the frame's own. A
/// unit is a pixel, and no enclosing scope applies. With a `NULL` colour the target keeps its pixels.
/// It fails if the frame has already drawn `target`.
od_result od_push_render_target(od_context context,
                                od_sprite target,
                                const od_color *clear_color);

/// Paints the draws of this scope in the order of their keys, from `od_set_sort_key`. Draws with
/// equal keys keep their call order, and those before the first key are painted first.
od_result od_push_sort(od_context context);

/// Sets the key of the draws that follow. Lower layers are painted first, and within a layer a lower
/// `y`. The innermost scope must be from `od_push_sort`, as for each `od_sort_` function.
od_result od_set_sort_key(od_context context,
                          int32_t sort_layer,
                          float y);

// -------- Fonts --------

/// Reads a .ttf, .otf or .ttc file. `options` may be `NULL`.
od_result od_load_font(od_context context,
                       const char *path,
                       const od_font_options *options,
                       od_font *out);

/// As `od_load_font`, from a copy of a file in memory.
od_result od_decode_font(od_context context,
                         const void *data,
                         size_t size,
                         const od_font_options *options,
                         od_font *out);

/// Loads a BMFont file, as text, XML or binary, and its pages. They may be distance fields.
od_result od_load_bitmap_font(od_context context,
                              const char *path,
                              const od_load_options *options,
                              od_font *out);

/// Creates a fixed-width font from a sheet whose cells hold `characters`, row by row.
od_result od_create_grid_font(od_context context,
                              const od_pixels *sheet,
                              const od_grid *grid,
                              const char *characters,
                              od_font *out);

/// Creates a bitmap font from sprites.
od_result od_create_bitmap_font(od_context context, const od_bitmap_font_desc *desc, od_font *out);

/// Creates a font that draws each character with the first of `fonts` that has it. It keeps its own
/// reference to each, but needs the sprites of a bitmap font.
od_result od_create_font_stack(od_context context,
                               const od_font *fonts,
                               size_t count,
                               od_font *out);

/// Frees a font. For a bitmap font, call it outside a frame: it removes the sprites that it added.
od_result od_destroy_font(od_context context, od_font font);

/// Gets a font's metrics.
od_result od_get_font_metrics(od_context context, od_font font, od_font_metrics *out);

// -------- Text --------

/// Draws text. A newline starts a line. A TrueType font shapes it and orders it by Unicode's rules.
od_result od_draw_text(od_context context,
                       od_font font,
                       const char *text,
                       const od_text_style *style);

/// As `od_draw_text`, for `length` bytes that need no NUL terminator, such as a `std::string_view`.
od_result od_draw_text_bytes(od_context context,
                             od_font font,
                             const char *text,
                             size_t length,
                             const od_text_style *style);

/// Draws spans as one text. They share baselines and wrap together.
od_result od_draw_spans(od_context context,
                        od_font font,
                        const od_span *spans,
                        size_t count,
                        const od_text_style *style);

/// Gets the width of a text's longest line, and its total height.
od_result od_measure_text(od_context context,
                          od_font font,
                          const char *text,
                          const od_text_style *style,
                          od_vec2 *out);

/// As `od_measure_text`, for what `od_draw_spans` draws.
od_result od_measure_spans(od_context context,
                           od_font font,
                           const od_span *spans,
                           size_t count,
                           const od_text_style *style,
                           od_vec2 *out);

// -------- Retained text --------

/// Lays out spans as `od_draw_spans` would. The layout keeps its own copy of the text.
od_result od_create_text_layout(od_context context,
                                od_font font,
                                const od_span *spans,
                                size_t count,
                                const od_text_style *style,
                                od_text_layout *out);

/// Frees a layout.
od_result od_destroy_text_layout(od_context context, od_text_layout layout);

/// Draws a layout, moved by `offset`.
od_result od_draw_text_layout(od_context context, od_text_layout layout, od_vec2 offset);

/// Changes a layout's colour.
od_result od_set_text_layout_color(od_context context, od_text_layout layout, od_color color);

/// Draws only the first `character_count` characters from now on, and gets whether those are all.
/// `is_complete` may be `NULL`.
od_result od_reveal_text_layout(od_context context,
                                od_text_layout layout,
                                size_t character_count,
                                bool *is_complete);

/// Gets the size of a layout.
od_result od_get_text_layout_info(od_context context,
                                  od_text_layout layout,
                                  od_text_layout_info *out);

/// Gets the caret position and the span at `point`, in the coordinates of the style's position.
od_result od_hit_test_text_layout(od_context context,
                                  od_text_layout layout,
                                  od_vec2 point,
                                  od_text_hit *out);

/// Gets the caret before the character at the byte index `text_index`.
od_result od_get_caret(od_context context, od_text_layout layout, size_t text_index, od_caret *out);

/// Writes up to `capacity` of the rectangles that cover the bytes from `start_index` to before
/// `end_index` to `rects`, and gets how many there are in all.
od_result od_get_selection(od_context context,
                           od_text_layout layout,
                           size_t start_index,
                           size_t end_index,
                           od_rect *rects,
                           size_t capacity,
                           size_t *out);

// -------- Animations --------

/// Creates an animation.
od_result od_create_animation(od_context context, const od_animation_desc *desc, od_animation *out);

/// Frees an animation. Its sprites stay in the atlas.
od_result od_destroy_animation(od_context context, od_animation animation);

/// Gets the frame to show when an animation has run for `time`.
od_result od_sample_animation(od_context context,
                              od_animation animation,
                              double time,
                              od_animation_sample *out);

// -------- Animation on the GPU --------

/// Creates up to 5,500,000 animated sprites, in paint order. A frame spends no time on each.
od_result od_create_animated_group(od_context context,
                                   const od_emitter *emitters,
                                   size_t count,
                                   od_animated_group *out);

/// Frees an animated group. Its sprites stay in the atlas.
od_result od_destroy_animated_group(od_context context, od_animated_group group);

/// Gets the time at which the group's last sprite disappears, or `INFINITY` if it never does.
od_result od_get_animated_group_duration(od_context context, od_animated_group group, double *out);

/// Draws an animated group as it is at `time` after its start.
od_result od_draw_animated_group(od_context context, od_animated_group group, double time);

// -------- Tiles and grids --------

/// Gets the cell that contains `point`.
od_result od_find_cell(const od_tile_grid *grid, od_dvec2 point, od_cell *out);

/// Gets the centre of a cell.
od_result od_get_cell_center(const od_tile_grid *grid, od_cell cell, od_dvec2 *out);

// -------- Tile maps that the program builds --------

/// Creates a tile map with no layers. `sprites[0]` is tile number 1.
od_result od_create_tile_map(od_context context,
                             const od_tile_grid *grid,
                             const od_sprite *sprites,
                             size_t count,
                             od_tile_map *out);

/// Frees a tile map. Its sprites stay in the atlas.
od_result od_destroy_tile_map(od_context context, od_tile_map map);

/// Adds a tile, and gets its number.
od_result od_add_tile(od_context context, od_tile_map map, const od_tile_desc *desc, od_tile *out);

/// Replaces the sprite or animation of a tile in every cell. The other fields of `desc` are ignored.
od_result od_replace_tile(od_context context,
                          od_tile_map map,
                          od_tile tile,
                          const od_tile_desc *desc);

/// Adds a layer above the others. `tiles` has its cells row by row, or is `NULL` for an empty layer.
/// A layer of zero size is endless: it grows wherever a cell is set. `layer_index` may be `NULL`.
od_result od_add_tile_layer(od_context context,
                            od_tile_map map,
                            od_size size,
                            const od_tile *tiles,
                            size_t *layer_index);

/// Sets how a layer is drawn.
od_result od_set_tile_layer_style(od_context context,
                                  od_tile_map map,
                                  size_t layer_index,
                                  const od_tile_layer_style *style);

/// Gets the tile in a cell, which is 0 outside the layer.
od_result od_get_tile(od_context context,
                      od_tile_map map,
                      size_t layer_index,
                      od_cell cell,
                      od_tile *out);

/// Sets the tile in a cell.
od_result od_set_tile(od_context context,
                      od_tile_map map,
                      size_t layer_index,
                      od_cell cell,
                      od_tile tile);

/// Switches tile baking, which composites static tiles into a few large images. It is on by default.
od_result od_set_tile_baking(od_context context,
                             bool is_enabled);

/// Draws all layers, with animated tiles as they are at `time`. Only cells in view cost anything.
od_result od_draw_tile_map(od_context context, od_tile_map map, double time);

/// Draws one layer, so that sprites can go between layers.
od_result od_draw_tile_layer(od_context context, od_tile_map map, size_t layer_index, double time);

/// Draws one layer on `sort_layer`, each tile with the y of its cell as its key. Set a key before the
/// next draw.
od_result od_sort_tile_layer(od_context context,
                             int32_t sort_layer,
                             od_tile_map map,
                             size_t layer_index,
                             double time);

/// Indexes objects, in paint order, that show the tiles of `map`.
od_result od_create_tile_objects(od_context context,
                                 od_tile_map map,
                                 const od_tile_object *objects,
                                 size_t count,
                                 od_tile_objects *out);

/// Frees tile objects.
od_result od_destroy_tile_objects(od_context context, od_tile_objects objects);

/// Draws the objects that are in view.
od_result od_draw_tile_objects(od_context context,
                               od_tile_map map,
                               od_tile_objects objects,
                               od_color tint,
                               double time);

/// Draws the objects that are in view on `sort_layer`, each with the y of its bottom edge as its key.
/// Set a key before the next draw.
od_result od_sort_tile_objects(od_context context,
                               int32_t sort_layer,
                               od_tile_map map,
                               od_tile_objects objects,
                               od_color tint,
                               double time);

// -------- Lights and shadows --------

/// Indexes segments that do not move, so that a light visits only those near it.
od_result od_create_occluders(od_context context,
                              const od_segment *segments,
                              size_t count,
                              od_occluders *out);

/// Frees occluders.
od_result od_destroy_occluders(od_context context, od_occluders occluders);

/// Multiplies each draw with `OD_BLEND_NORMAL` by the light that reaches it. It replaces the lighting
/// of an enclosing scope.
od_result od_push_lighting(od_context context,
                           const od_lighting *lighting);

/// Exempts draws from the enclosing lighting.
od_result od_push_unlit(od_context context);

/// Lights draws as if there were no occluders.
od_result od_push_without_shadows(od_context context);

// -------- Materials and effects --------

/// Creates a material from GLSL that defines `vec4 material(Surface surface)`, as docs/materials.md
/// describes. `od_check_material` or the first `od_render` compiles it.
od_result od_create_material(od_context context, const char *glsl, od_material *out);

/// Creates a material that draws a border of `width` texels, up to 16, around each sprite. Its
/// uniforms are `vec4 color` and `float width`.
od_result od_create_outline_material(od_context context,
                                     od_color color,
                                     float width,
                                     od_material *out);

/// Creates a material that removes texels in the order of the red channel of `noise`. Its uniforms
/// are `float progress`, from 0 to 1, `Image noise`, `vec4 edge_color` and `float edge_width`.
od_result od_create_dissolve_material(od_context context,
                                      od_sprite noise,
                                      od_color edge_color,
                                      od_material *out);

/// Creates a material that replaces each colour in the first row of `palette` with the one below it
/// in `row`. Its uniforms are `Image palette` and `float row`.
od_result od_create_palette_swap_material(od_context context,
                                          od_sprite palette,
                                          uint32_t row,
                                          od_material *out);

/// Creates a material that imitates a cathode-ray tube. Its uniforms are the floats `curvature`,
/// `scanlines`, `grille` and `vignette`, each from 0 to 1.
od_result od_create_crt_material(od_context context, od_material *out);

/// Creates a material that shares the code of `material`, and has a copy of its values.
od_result od_clone_material(od_context context, od_material material, od_material *out);

/// Frees a material.
od_result od_destroy_material(od_context context, od_material material);

/// Sets a `float`, `vec2`, `vec3` or `vec4` uniform from `count` values, for later pushes.
od_result od_set_material_floats(od_context context,
                                 od_material material,
                                 const char *name,
                                 const float *values,
                                 size_t count);

/// Sets a `float` uniform, for later pushes.
od_result od_set_material_float(od_context context,
                                od_material material,
                                const char *name,
                                float value);

/// Sets a `vec4` uniform to a colour with straight alpha, for later pushes.
od_result od_set_material_color(od_context context,
                                od_material material,
                                const char *name,
                                od_color color);

/// Sets an `Image` uniform, for later pushes.
od_result od_set_material_image(od_context context,
                                od_material material,
                                const char *name,
                                od_sprite sprite);

/// Enlarges each sprite's quad by `margin` texels, for a material that draws outside the sprite.
od_result od_set_material_margin(od_context context, od_material material, float margin);

/// Shades draws with a material, with its uniforms as they are now. It replaces the material of an
/// enclosing scope.
od_result od_push_material(od_context context, od_material material);

/// Passes four numbers to materials and to the effect, as their `params`.
od_result od_push_shader_params(od_context context, float x, float y, float z, float w);

/// Creates an effect from GLSL that defines `vec4 effect(Fragment f)`, as docs/effects.md describes.
/// `od_check_effect` or the first `od_render` compiles it, and checks its uniforms.
od_result od_create_effect(od_context context,
                           const char *glsl,
                           od_effect *out);

/// Frees an effect.
od_result od_destroy_effect(od_context context, od_effect effect);

/// Sets a uniform, or an array of `element_count` of them. Each has `component_count` floats: 1 to 4,
/// or 16 for a `mat4`.
od_result od_set_effect_uniform(od_context context,
                                od_effect effect,
                                const char *name,
                                const float *values,
                                size_t component_count,
                                size_t element_count);

/// Passes every fragment of the open frame, or of the innermost render target, through an effect,
/// with its uniforms as they are now.
od_result od_set_frame_effect(od_context context, od_effect effect);

// -------- Post-processing --------

/// Replaces the pixels of the render target `target` with `source`, stretched to fit and shaded by
/// `material`, in one more draw call.
od_result od_post_process(od_context context,
                          od_sprite source,
                          od_sprite target,
                          od_material material);

/// Creates a blur whose result has `size`. Half the source's size is four times as fast.
od_result od_create_blur(od_context context, od_size size, od_blur *out);

/// Frees a blur and removes its render targets. Call it outside a frame.
od_result od_destroy_blur(od_context context, od_blur blur);

/// Blurs `source` by `radius` of the result's pixels, up to 64, in two more draw calls. Gets the
/// sprite that holds the result.
od_result od_apply_blur(od_context context,
                        od_blur blur,
                        od_sprite source,
                        float radius,
                        od_sprite *out);

/// Creates a bloom whose result has `size`, for which half the source's size is enough.
od_result od_create_bloom(od_context context, od_size size, od_bloom *out);

/// Frees a bloom and removes its render targets. Call it outside a frame.
od_result od_destroy_bloom(od_context context, od_bloom bloom);

/// Blurs the parts of `source` that are brighter than `threshold`, from 0 to 1, in three more draw
/// calls. Gets the sprite that holds the glow. Draw it over `source`: it only adds light.
od_result od_apply_bloom(od_context context,
                         od_bloom bloom,
                         od_sprite source,
                         float threshold,
                         float radius,
                         od_sprite *out);

// -------- Files and images --------

/// Opens a directory or a zip archive. Lookup in it ignores case if no file matches exactly.
od_result od_open_source(od_context context, const char *path, od_source *out);

/// Opens a copy of a zip archive in memory.
od_result od_create_zip_source(od_context context, const void *data, size_t size, od_source *out);

/// Creates a source of files that are compiled into the program.
od_result od_create_embedded_source(od_context context,
                                    const od_embedded_file *files,
                                    size_t count,
                                    od_source *out);

/// Creates a source that has the files of `top`, and those of `base` that `top` lacks.
od_result od_overlay_sources(od_context context, od_source top, od_source base, od_source *out);

/// Frees a source. What was loaded from it stays valid.
od_result od_destroy_source(od_context context, od_source source);

/// Gets the defects that the last sheet, map or bitmap font loaded with, one per line, or "". The
/// string is valid until the next such load.
od_result od_get_load_warnings(od_context context, const char **out);

/// Reads a PNG, JPEG, GIF, WebP, BMP, TGA, QOI or Aseprite file, and adds it to the atlas.
od_result od_load_sprite(od_context context,
                         const char *path,
                         const od_load_options *options,
                         od_sprite *out);

/// Reads an image file without adding it to the atlas, for `od_add_grid` or `od_set_normal_map`.
od_result od_load_image(od_context context,
                        const char *path,
                        const od_load_options *options,
                        od_image *out);

/// Decodes an image file in memory. `name` appears in errors, and must end in ".tga" for a TGA file.
od_result od_decode_image(od_context context,
                          const char *name,
                          const void *data,
                          size_t size,
                          od_image *out);

/// Gets a view of an image's pixels, with `OD_FILTER_NEAREST`. It is valid until the image is freed.
od_result od_get_image_pixels(od_context context,
                              od_image image,
                              od_pixels *out);

/// Frees an image. Sprites that were added from it stay.
od_result od_destroy_image(od_context context, od_image image);

/// Writes pixels to a PNG file. `pixels->crop` must be zero.
od_result od_save_png(const char *path, const od_pixels *pixels);

// -------- Sprite sheets --------

/// Loads Aseprite or TexturePacker JSON, an .aseprite file, a libGDX, Spine or Starling atlas, or an
/// animated GIF, PNG or WebP.
od_result od_load_sheet(od_context context,
                        const char *path,
                        const od_load_options *options,
                        od_sheet *out);

/// Frees a sheet and removes its sprites. Call it outside a frame.
od_result od_destroy_sheet(od_context context, od_sheet sheet);

/// Gets the numbers of frames and tags.
od_result od_get_sheet_info(od_context context, od_sheet sheet, od_sheet_info *out);

/// Gets a frame by its index.
od_result od_get_sheet_frame(od_context context,
                             od_sheet sheet,
                             size_t frame_index,
                             od_sheet_frame *out);

/// Gets the first frame of this name.
od_result od_find_sheet_frame(od_context context,
                              od_sheet sheet,
                              const char *name,
                              od_sheet_frame *out);

/// Gets the name of a tag, which is valid until the sheet is freed.
od_result od_get_sheet_tag_name(od_context context,
                                od_sheet sheet,
                                size_t tag_index,
                                const char **out);

/// Creates the animation of the first tag of this name, or a loop of every frame if `tag` is `NULL`.
od_result od_create_sheet_animation(od_context context,
                                    od_sheet sheet,
                                    const char *tag,
                                    od_animation *out);

/// Gets the first slice of this name, as it is on the frame at `frame_index`.
od_result od_find_sheet_slice(od_context context,
                              od_sheet sheet,
                              const char *name,
                              size_t frame_index,
                              od_sheet_slice *out);

// -------- Loading and drawing maps and worlds --------

/// Loads a Tiled map or an LDtk level, with its tiles and images. `options` may be `NULL`.
od_result od_load_map(od_context context,
                      const char *path,
                      const od_map_options *options,
                      od_map *out);

/// Frees a map and removes its sprites. Call it outside a frame.
od_result od_destroy_map(od_context context, od_map map);

/// Draws a map as its editor shows it: its background colour over the whole view, then its layers
/// with their parallax, and with animated tiles as they are at `time`.
od_result od_draw_map(od_context context, od_map map, double time);

/// Draws up to `layer_count` layers without the background, so that sprites can go between layers.
/// `SIZE_MAX` selects all from `first_layer` on.
od_result od_draw_map_layers(od_context context,
                             od_map map,
                             size_t first_layer,
                             size_t layer_count,
                             double time);

/// Draws a map as its editor exports it: without parallax, and with the top left of its bounds at the
/// origin.
od_result od_draw_map_export(od_context context,
                             od_map map,
                             double time);

/// Draws the text objects of up to `layer_count` layers in `font`.
od_result od_draw_map_text(od_context context,
                           od_map map,
                           size_t first_layer,
                           size_t layer_count,
                           od_font font);

/// Draws the tiles or tile objects of one layer on `sort_layer`, each with its y as its key. Set a key
/// before the next draw.
od_result od_sort_map_layer(od_context context,
                            int32_t sort_layer,
                            od_map map,
                            size_t layer_index,
                            double time);

/// Reads the layout of a Tiled world or an LDtk project, and loads no map. `options` may be `NULL`.
od_result od_open_world(od_context context,
                        const char *path,
                        const od_map_options *options,
                        od_world *out);

/// Frees a world and removes its sprites. Call it outside a frame.
od_result od_destroy_world(od_context context, od_world world);

/// Gets the box around all maps of a world. It is zero if there are none.
od_result od_get_world_bounds(od_context context, od_world world, od_bounds *out);

/// Loads the maps that overlap `area`, and unloads those further from it than half its size. If one
/// fails, the others still load. Call it outside a frame.
od_result od_load_world_area(od_context context, od_world world, od_bounds area);

/// Draws each loaded map of a world at its position.
od_result od_draw_world(od_context context, od_world world, double time);

// -------- The layers, cells, objects and properties of a loaded map --------

/// Gets the layout of a map.
od_result od_get_map_info(od_context context, od_map map, od_map_info *out);

/// Gets the index of the first layer of this name.
od_result od_find_map_layer(od_context context, od_map map, const char *name, size_t *out);

/// Gets a layer. Layers are in paint order.
od_result od_get_map_layer(od_context context, od_map map, size_t layer_index, od_map_layer *out);

/// Moves, fades or hides a layer.
od_result od_set_map_layer_style(od_context context,
                                 od_map map,
                                 size_t layer_index,
                                 const od_map_layer_style *style);

/// Gets the tile in a cell of a tile layer, which is 0 outside the layer.
od_result od_get_map_tile(od_context context,
                          od_map map,
                          size_t layer_index,
                          od_cell cell,
                          od_tile *out);

/// Sets the tile in a cell of a tile layer.
od_result od_set_map_tile(od_context context,
                          od_map map,
                          size_t layer_index,
                          od_cell cell,
                          od_tile tile);

/// Gets the value in a cell of an LDtk IntGrid layer, which is 0 outside the layer.
od_result od_get_map_int_grid_value(od_context context,
                                    od_map map,
                                    size_t layer_index,
                                    od_cell cell,
                                    uint32_t *out);

/// Gets an object of a layer.
od_result od_get_map_object(od_context context,
                            od_map map,
                            size_t layer_index,
                            size_t object_index,
                            od_map_object *out);

/// Hides every object of a class, such as those that the game draws itself.
od_result od_hide_map_objects(od_context context, od_map map, const char *class_name);

/// Gets a custom property. With a `NULL` owner it is the map's own.
od_result od_find_map_property(od_context context,
                               od_map map,
                               const od_property_owner *owner,
                               const char *name,
                               od_property *out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  // ONEDRAW_H
