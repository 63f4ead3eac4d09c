// Misuse is an error, and leaves the context usable.

#include <pthread.h>

#include "fixture.h"

TEST(a_null_pointer_is_an_error) {
    od_font font;
    od_sprite sprite;
    EXPECT_OK(od_load_font(od, FONT_PATH, NULL, &font));
    EXPECT_RESULT(OD_ERROR_NULL_POINTER, od_create_context(NULL, NULL));
    EXPECT_RESULT(OD_ERROR_NULL_POINTER, od_create_renderer(od, NULL, &renderer));
    EXPECT_RESULT(OD_ERROR_NULL_POINTER, od_add_sprite(od, &quadrant_pixels, NULL));
    EXPECT_RESULT(OD_ERROR_NULL_POINTER, od_add_sprite(od, &(od_pixels){.size = {1, 1}}, &sprite));
    EXPECT_RESULT(OD_ERROR_NULL_POINTER, od_add_sprites(od, &quadrant_pixels, 1, NULL));
    EXPECT_RESULT(OD_ERROR_NULL_POINTER, od_begin_frame(od, NULL));
    begin_frame();
    EXPECT_RESULT(OD_ERROR_NULL_POINTER, od_draw_sprite(od, red, NULL));
    EXPECT_MESSAGE("od_draw_sprite: `params` is NULL");
    EXPECT_RESULT(OD_ERROR_NULL_POINTER,
                  od_draw_sprites(od, red, NULL, &(od_sprite_arrays){.count = 1}));
    EXPECT_RESULT(OD_ERROR_NULL_POINTER, od_draw_polygon(od, NULL, 3, OD_WHITE));
    EXPECT_RESULT(OD_ERROR_NULL_POINTER, od_draw_text(od, font, NULL, NULL));
    EXPECT_RESULT(OD_ERROR_NULL_POINTER, od_draw_spans(od, font, &(od_span){0}, 1, NULL));
    EXPECT_OK(od_draw_polygon(od, NULL, 0, OD_WHITE));
    EXPECT(render_frame().rejected == 5);
}

TEST(a_stale_foreign_or_wrong_type_handle_is_an_error) {
    od_context other;
    od_path stale, live, foreign;
    od_group group;
    od_sprite foreign_sprite;
    EXPECT_OK(od_create_context(NULL, &other));
    EXPECT_OK(od_create_path(other, 0, &foreign));
    EXPECT_OK(od_add_sprite(other, &quadrant_pixels, &foreign_sprite));
    EXPECT_OK(od_create_group(od, NULL, 0, &group));
    EXPECT_OK(od_create_path(od, 0, &stale));
    EXPECT_OK(od_destroy_path(od, stale));
    EXPECT_OK(od_create_path(od, 0, &live));
    EXPECT_OK(od_remove_sprite(od, blue));

    begin_frame();
    od_draw_sprite_at(od, red, 0, 0);
    od_path invalid_paths[] = {stale, foreign, {group.id}, {od.id}, {1}, {UINT64_MAX}};
    for (size_t index = 0; index < COUNT(invalid_paths); index++) {
        EXPECT_RESULT(OD_ERROR_INVALID_HANDLE, od_fill_path(od, invalid_paths[index], OD_WHITE));
        EXPECT_RESULT(OD_ERROR_INVALID_HANDLE, od_destroy_path(od, invalid_paths[index]));
    }
    EXPECT_MESSAGE("od_destroy_path: od_path 0xffffffffffffffff");
    od_sprite invalid_sprites[] = {
        blue, foreign_sprite, {blue.id & UINT32_MAX, 8, 8}, {live.id, 8, 8}};
    for (size_t index = 0; index < COUNT(invalid_sprites); index++) {
        EXPECT_RESULT(OD_ERROR_INVALID_HANDLE,
                      od_draw_sprite(od, invalid_sprites[index], &(od_draw_params){0}));
        EXPECT_RESULT(OD_ERROR_INVALID_HANDLE, od_draw_sprite_at(od, invalid_sprites[index], 0, 0));
    }
    EXPECT_RESULT(OD_ERROR_INVALID_HANDLE, od_fill_path(od, (od_path){0}, OD_WHITE));
    EXPECT_OK(od_destroy_path(od, (od_path){0}));
    EXPECT_OK(od_fill_path(od, live, OD_WHITE));
    EXPECT(render_frame().quads == 1);
    EXPECT_OK(od_destroy_context(other));
}

TEST(a_stale_context_is_an_error_after_its_slot_is_reused) {
    od_context stale, live;
    od_sprite sprite;
    EXPECT_OK(od_create_context(NULL, &stale));
    EXPECT_OK(od_destroy_context(stale));
    EXPECT_OK(od_create_context(NULL, &live));
    EXPECT_OK(od_add_sprite(live, &quadrant_pixels, &sprite));
    EXPECT_OK(od_begin_frame(live, &(od_view){.size = {8, 8}}));
    EXPECT_OK(od_draw_sprite_at(live, sprite, 0, 0));
    od_context invalid[] = {stale, {0}, {renderer.id}, {UINT64_MAX}};
    for (size_t index = 0; index < COUNT(invalid); index++) {
        EXPECT_RESULT(OD_ERROR_INVALID_HANDLE,
                      od_draw_sprite(invalid[index], sprite, &(od_draw_params){0}));
        EXPECT_RESULT(OD_ERROR_INVALID_HANDLE, od_end_frame(invalid[index]));
    }
    EXPECT_RESULT(OD_ERROR_INVALID_HANDLE, od_destroy_context(stale));
    EXPECT_OK(od_destroy_context((od_context){0}));
    EXPECT_OK(od_destroy_context(live));
}

TEST(the_number_of_contexts_is_limited) {
    od_context contexts[254], excess;
    for (size_t index = 0; index < COUNT(contexts); index++)
        EXPECT_OK(od_create_context(NULL, &contexts[index]));
    EXPECT_RESULT(OD_ERROR_LIMIT, od_create_context(NULL, &excess));
    for (size_t index = 0; index < COUNT(contexts); index++)
        EXPECT_OK(od_destroy_context(contexts[index]));
}

TEST(an_unbalanced_scope_is_an_error) {
    od_sprite target;
    EXPECT_OK(od_add_render_target(od, (od_size){8, 8}, OD_FILTER_NEAREST, &target));
    begin_frame();
    EXPECT_RESULT(OD_ERROR_UNBALANCED_SCOPE, od_pop_scope(od));
    od_push_sort(od);
    od_push_clip(od, (od_rect){0, 0, 4, 4});
    od_draw_sprite_at(od, red, 0, 0);
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_set_sort_key(od, 0, 0));
    EXPECT_RESULT(OD_ERROR_UNBALANCED_SCOPE, od_render(od, renderer, NULL));
    EXPECT_MESSAGE("2 scope(s)");
    od_pop_scope(od);
    EXPECT_RESULT(OD_ERROR_UNBALANCED_SCOPE, od_end_frame(od));
    od_pop_scope(od);
    render_frame();
    EXPECT_PIXEL(2, 2, RED);

    // A new frame discards what the previous one left open.
    begin_frame();
    od_push_blend(od, OD_BLEND_ERASE);
    od_push_clip(od, (od_rect){0, 0, 1, 1});
    od_push_render_target(od, target, NULL);
    begin_frame();
    od_draw_sprite_at(od, green, 0, 0);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(6, 6, GREEN);
}

TEST(a_failed_push_hides_its_scope_and_stays_balanced) {
    od_material invalid;
    EXPECT_OK(od_create_outline_material(od, OD_WHITE, NAN, &invalid));
    begin_frame();
    EXPECT_RESULT(OD_ERROR_INVALID_HANDLE, od_push_material(od, (od_material){0}));
    od_draw_sprite_at(od, red, 0, 0);
    EXPECT_OK(od_pop_scope(od));
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT, od_push_material(od, invalid));
    od_draw_sprite_at(od, red, 0, 0);
    EXPECT_OK(od_pop_scope(od));
    od_draw_sprite_at(od, green, 8, 0);
    EXPECT(render_frame().rejected == 2);
    EXPECT_PIXEL(4, 4, BLACK);
    EXPECT_PIXEL(12, 4, GREEN);
}

TEST(calls_in_the_wrong_state_are_errors) {
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_render(od, renderer, NULL));
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_draw_sprite(od, red, &(od_draw_params){0}));
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_push_unlit(od));
    begin_frame();
    od_draw_sprite_at(od, red, 0, 0);
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_remove_sprite(od, red));
    EXPECT_OK(od_end_frame(od));
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_draw_sprite_at(od, red, 0, 0));
    EXPECT_OK(od_remove_sprite(od, red));
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_render(od, renderer, NULL));
}

TEST(invalid_values_are_errors) {
    od_font font;
    od_sprite sprite;
    od_vec2 positions[] = {{NAN, 0}, {0, 0}};
    EXPECT_OK(od_load_font(od, FONT_PATH, NULL, &font));
    EXPECT_RESULT(OD_ERROR_INVALID_UTF8, od_load_sprite(od, "\xc3(.png", NULL, &sprite));
    begin_frame();
    EXPECT_RESULT(OD_ERROR_INVALID_UTF8, od_draw_text(od, font, "ab\xff", NULL));
    EXPECT_MESSAGE("od_draw_text: `text` is not valid UTF-8 at byte 2");
    EXPECT_RESULT(OD_ERROR_INVALID_UTF8, od_draw_text_bytes(od, font, FULL_BLOCK, 2, NULL));
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT,
                  od_draw_sprite(od, red, &(od_draw_params){.blend = 5}));
    EXPECT_MESSAGE("`blend` is 5");
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT, od_draw_sprite(od, red, &(od_draw_params){.flip = 8}));
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT,
                  od_draw_sprite(od, red, &(od_draw_params){.rotation = INFINITY}));
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT,
                  od_draw_sprite_list(od, &(od_sprite_draw){0}, (size_t)-1));
    EXPECT_RESULT(
        OD_ERROR_INVALID_ARGUMENT,
        od_draw_sprites(od, red, NULL, &(od_sprite_arrays){.count = 2, .positions = positions}));
    EXPECT_OK(od_draw_sprite_at(od, green, 8, 0));
    EXPECT(render_frame().rejected == 7);
    EXPECT_PIXEL(4, 4, RED);
    EXPECT_PIXEL(12, 4, GREEN);
}

static od_result callback_result;

static od_gl_function load_after_destroying_the_context(const char *name) {
    (void)name;
    callback_result = od_destroy_context(od);
    return NULL;
}

TEST(a_call_from_the_loader_is_an_error) {
    EXPECT_RESULT(OD_ERROR_GL,
                  od_create_renderer(od, load_after_destroying_the_context, &renderer));
    EXPECT(callback_result == OD_ERROR_INVALID_STATE);
}

static void *record_and_fail(void *unused) {
    EXPECT(!strcmp(od_get_last_error(), ""));
    begin_frame();
    od_draw_sprite_at(od, red, 0, 0);
    od_pop_scope(od);
    EXPECT_MESSAGE("od_pop_scope");
    return unused;
}

TEST(a_context_moves_between_threads_and_each_has_its_own_message) {
    pthread_t thread;
    od_begin_frame(od, NULL);
    EXPECT(pthread_create(&thread, NULL, record_and_fail, NULL) == 0 &&
           pthread_join(thread, NULL) == 0);
    EXPECT_MESSAGE("od_begin_frame");
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, RED);
}

TEST(the_version_is_that_of_the_package) {
    EXPECT(!strcmp(od_get_version(), PACKAGE_VERSION));
}
