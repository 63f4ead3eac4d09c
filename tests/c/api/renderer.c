// The renderer, and the cost of a steady frame.

#include "fixture.h"

static void record_red_square(void) {
    begin_frame();
    od_draw_sprite_at(od, red, 0, 0);
}

TEST(the_hosts_texture_draws) {
    GLuint texture;
    od_sprite sprite;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 quadrant_pixels.rgba);
    EXPECT_OK(od_add_host_texture(od, (od_size){2, 2}, OD_FILTER_NEAREST, &sprite));
    begin_frame();
    od_draw_sprite_at(od, sprite, 0, 0);
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_render(od, renderer, NULL));
    EXPECT_OK(od_set_host_texture(od, renderer, &(od_host_texture){.texture = texture}));
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(0, 0, RED);
    EXPECT_OK(od_set_host_texture(
        od, renderer, &(od_host_texture){.texture = texture, .is_bottom_row_first = true}));
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(0, 0, BLUE);
    glDeleteTextures(1, &texture);
}

TEST(the_hosts_state_is_restored_unless_that_is_switched_off) {
    record_red_square();
    glDisable(GL_BLEND);
    EXPECT_RENDERED(1);
    EXPECT(!glIsEnabled(GL_BLEND));
    EXPECT_OK(od_set_owns_gl_context(od, renderer, true));
    EXPECT_RENDERED(1);
    EXPECT(glIsEnabled(GL_BLEND));
    EXPECT_OK(od_set_owns_gl_context(od, renderer, false));
    EXPECT(!glIsEnabled(GL_BLEND));
    EXPECT_OK(od_set_restores_state(od, renderer, false));
    EXPECT_RENDERED(1);
    EXPECT(glIsEnabled(GL_BLEND));
}

TEST(forced_optimisations_keep_the_image) {
    EXPECT_OK(od_set_occlusion_culling(od, renderer, true));
    EXPECT_OK(od_set_point_rendering(od, renderer, true));
    record_red_square();
    od_draw_sprite_at(od, green, 0, 0);
    od_draw_sprite_at(od, green, 100, 0);
    od_stats stats = render_frame();
    EXPECT(stats.quads == 1 && stats.hidden == 1 && stats.culled == 1 && stats.page_count == 1);
    EXPECT_PIXEL(4, 4, GREEN);
}

TEST(loading_steps_upload_once_and_a_new_renderer_replaces_a_lost_one) {
    od_atlas_limits limits;
    size_t byte_count;
    EXPECT_OK(od_get_renderer_limits(od, renderer, &limits));
    EXPECT(limits.page_size.width >= 1024 && limits.max_pages >= 256);
    EXPECT_OK(od_upload_atlas(od, renderer, &byte_count));
    EXPECT(byte_count >= 4 * 8 * 8 * 4);
    record_red_square();
    EXPECT_OK(od_prepare_shaders(od, renderer));
    EXPECT(render_frame().atlas_bytes_uploaded == 0);

    EXPECT_OK(od_abandon_renderer(od, renderer));
    EXPECT_RESULT(OD_ERROR_INVALID_HANDLE, od_render(od, renderer, NULL));
    EXPECT_OK(od_create_renderer(od, glfwGetProcAddress, &renderer));
    EXPECT_OK(od_release_pixels(od, renderer));
    record_red_square();
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, RED);
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_read_page(od, 0, NULL, 0));
}

// From AddressSanitizer's runtime.
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));

static __thread size_t allocation_count;

static void count_allocation(const volatile void *pointer, size_t size) {
    (void)pointer, (void)size;
    allocation_count++;
}

static void ignore_free(const volatile void *pointer) {
    (void)pointer;
}

TEST(recording_a_steady_frame_allocates_nothing) {
    od_font font;
    od_sprite target;
    od_vertex vertices[] = {{.position = {0, 0}}, {.position = {9, 0}}, {.position = {0, 9}}};
    EXPECT(__sanitizer_install_malloc_and_free_hooks(count_allocation, ignore_free));
    EXPECT_OK(od_load_font(od, FONT_PATH, NULL, &font));
    EXPECT_OK(od_add_render_target(od, (od_size){8, 8}, OD_FILTER_NEAREST, &target));
    EXPECT(allocation_count > 0);
    for (int frame = 0; frame < 10; frame++) {
        allocation_count = 0;
        record_red_square();
        EXPECT_OK(od_push_render_target(od, target, NULL));
        EXPECT_OK(od_draw_spans(od, font, (od_span[]){{.text = "a"}, {.sprite = red}}, 2, NULL));
        od_pop_scope(od);
        EXPECT_OK(od_push_lighting(
            od, &(od_lighting){.lights = &(od_light){.radius = 9}, .light_count = 1}));
        EXPECT_OK(od_draw_mesh(od, &(od_mesh){.vertices = vertices,
                                              .vertex_count = 3,
                                              .indices16 = (uint16_t[]){0, 1, 2},
                                              .index_count = 3}));
        od_pop_scope(od);
        EXPECT_OK(od_end_frame(od));
    }
    EXPECT(allocation_count == 0);
}
