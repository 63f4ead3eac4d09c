// Draws a scene's actors through the C interface. onedraw_c.rs declares these functions.

#include <onedraw.h>

enum { MAX_IMAGES = 64 };

// `onedraw::benchmark::Actor`.
typedef struct {
    od_vec2 center;
    float rotation;
    od_color tint;
    uint16_t image;
    bool is_additive;
} actor;

// A worker process draws one scene.
static od_context context;
static od_renderer renderer;
static od_sprite sprites[MAX_IMAGES];
static size_t sprite_count;
static od_view view;

// Each function returns NULL, or an error message.
static const char *get_error(od_result result) {
    return result == OD_OK ? NULL : od_get_last_error();
}

const char *painter_create(od_gl_loader loader, uint32_t width, uint32_t height) {
    view = (od_view){.size = {width, height}, .logical_size = {width, height}};
    const char *error = get_error(od_create_context(NULL, &context));
    return error ? error : get_error(od_create_renderer(context, loader, &renderer));
}

const char *painter_add_image(const uint8_t *rgba, uint32_t width, uint32_t height) {
    if (sprite_count == MAX_IMAGES) return "the scene has more than MAX_IMAGES images";
    od_pixels pixels = {.rgba = rgba, .size = {width, height}};
    return get_error(od_add_sprite(context, &pixels, &sprites[sprite_count++]));
}

static const char *render_frame(void) {
    od_stats stats;
    bool is_valid = od_render(context, renderer, &stats) == OD_OK && stats.rejected == 0;
    return is_valid ? NULL : od_get_last_error();
}

static od_blend get_blend(const actor *actor) {
    return actor->is_additive ? OD_BLEND_ADDITIVE : OD_BLEND_NORMAL;
}

const char *painter_draw_each(const actor *actors, size_t count) {
    const od_context od = context;
    od_begin_frame(od, &view);
    for (const actor *actor = actors; actor != actors + count; actor++) {
        od_draw_sprite(od, sprites[actor->image],
                       &(od_draw_params){
                           .position = actor->center,
                           .anchor = {0.5f, 0.5f},
                           .rotation = actor->rotation,
                           .tint = actor->tint,
                           .blend = get_blend(actor),
                       });
    }
    return render_frame();
}

// The actors have one image, and so one blend mode.
const char *painter_draw_bulk(const actor *actors, size_t count) {
    od_begin_frame(context, &view);
    if (count > 0) {
        od_draw_params params = {.anchor = {0.5f, 0.5f}, .blend = get_blend(actors)};
        od_draw_sprites(context, sprites[0], &params,
                        &(od_sprite_arrays){
                            .count = count,
                            .stride = sizeof *actors,
                            .positions = &actors->center,
                            .rotations = &actors->rotation,
                            .tints = &actors->tint,
                        });
    }
    return render_frame();
}
