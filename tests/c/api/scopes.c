// Views, scopes, sorting, lights, materials and render targets.

#include "fixture.h"

static const od_rect whole_view = {0, 0, SIDE, SIDE};

TEST(transforms_nest_and_are_restored) {
    od_bounds bounds;
    begin_frame();
    od_push_camera(od, &(od_camera){.position = {1000, 0}, .zoom = 2});
    EXPECT_OK(od_get_visible_bounds(od, &bounds));
    od_draw_sprite_at(od, quadrants, 1000, 0);
    od_push_parallax(od, (od_vec2){0.5f, 1});
    od_draw_sprite_at(od, quadrants, 504, 0);
    od_pop_scope(od);
    od_push_transform(
        od, &(od_transform){.position = {1016, 0}, .scale = {2, 1}, .rotation = 1.5707964f});
    od_draw_sprite_at(od, quadrants, 0, 0);
    od_pop_scope(od);
    od_pop_scope(od);
    od_push_matrix(od, &(od_matrix){{0, 1}, {1, 0}, {0, 16}});
    od_draw_sprite_at(od, quadrants, 0, 0);
    od_pop_scope(od);
    od_push_clip(od, (od_rect){0, 32, 4, 4});
    od_fill_view(od, OD_HEX(RED));
    od_push_blend(od, OD_BLEND_ADDITIVE);
    od_draw_rect(od, whole_view, OD_HEX(BLUE));
    od_pop_scope(od);
    od_pop_scope(od);
    od_draw_sprite_at(od, green, 2, 32);
    EXPECT_RENDERED(1);

    EXPECT(fabs(bounds.min.x - 1000) <= 1 && fabs(bounds.max.x - 1032) <= 1);
    EXPECT_PIXEL(1, 1, RED);
    EXPECT_PIXEL(3, 3, WHITE);
    EXPECT_PIXEL(8, 0, RED);
    EXPECT_PIXEL(31, 3, RED);
    EXPECT_PIXEL(31, 7, GREEN);
    EXPECT_PIXEL(1, 16, BLUE);
    EXPECT_PIXEL(1, 33, 0xff00ff);
    EXPECT_PIXEL(1, 37, BLACK);
    EXPECT_PIXEL(3, 33, GREEN);
    EXPECT_PIXEL(8, 38, GREEN);
}

TEST(views_fit_scale_project_and_convert) {
    od_view fitted = {.size = {SIDE, SIDE}, .logical_size = {20, 10}, .fit = OD_FIT_INTEGER};
    od_camera camera = {.position = {100, 100}};
    od_dvec2 point;
    EXPECT_OK(od_convert_window_to_world(&fitted, &camera, (od_dvec2){8, 20}, &point));
    EXPECT(fabs(point.x - 102) < 1e-9 && fabs(point.y - 101) < 1e-9);
    EXPECT_OK(od_convert_world_to_window(&fitted, NULL, (od_dvec2){2, 1}, &point));
    EXPECT(fabs(point.x - 8) < 1e-9 && fabs(point.y - 20) < 1e-9);

    EXPECT_OK(od_begin_frame(
        od,
        &(od_view){.size = {32, 32}, .scale_factor = 4, .viewport_x = 32, .is_for_texture = true}));
    od_draw_sprite_at(od, quadrants, 0, 0);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(35, 60, RED);
    EXPECT_PIXEL(35, 59, BLUE);

    // x gains z, and y is down.
    float matrix[16] = {1 / 32.0f, 0, 0, 0, 0, -1 / 32.0f, 0, 0, 1 / 32.0f, 0, 0, 0, -1, 1, 0, 1};
    EXPECT_OK(od_begin_frame(od, &(od_view){.size = {SIDE, SIDE}, .projection = matrix}));
    od_push_z(od, 16);
    od_draw_sprite_at(od, red, 0, 0);
    od_pop_scope(od);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, BLACK);
    EXPECT_PIXEL(20, 4, RED);

    fitted.scale_factor = 2;
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT, od_begin_frame(od, &fitted));
}

TEST(masks_and_antialiasing_apply) {
    od_path path;
    EXPECT_OK(od_create_path(od, OD_FILL_RULE_NON_ZERO, &path));
    od_path_add_rounded_rect(od, path, (od_rect){4, 36, 16, 16}, 0);
    begin_frame();
    od_push_sprite_mask(od, white, &(od_draw_params){.scale = {2, 2}}, false);
    od_push_shape_mask(od, &(od_shape){.kind = OD_SHAPE_KIND_CIRCLE, .center = {8, 8}, .radius = 4},
                       true);
    od_draw_rect(od, whole_view, OD_HEX(RED));
    od_pop_scope(od);
    od_pop_scope(od);
    od_push_path_mask(od, path, NULL, false);
    od_draw_rect(od, whole_view, OD_HEX(GREEN));
    od_pop_scope(od);
    od_push_path_mask(od, path, &(od_stroke){.thickness = 4}, false);
    od_draw_rect(od, whole_view, OD_HEX(BLUE));
    od_pop_scope(od);
    od_push_antialiasing(od, false);
    od_draw_rounded_rect(od, (od_rect){32.25f, 0, 8, 8}, 0, OD_WHITE);
    od_pop_scope(od);
    od_draw_rounded_rect(od, (od_rect){32.25f, 16, 8, 8}, 0, OD_WHITE);
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(2, 2, RED);
    EXPECT_PIXEL(8, 8, BLACK);
    EXPECT_PIXEL(20, 8, BLACK);
    EXPECT_PIXEL(12, 44, GREEN);
    EXPECT_PIXEL(3, 44, BLUE);
    EXPECT_PIXEL(24, 44, BLACK);
    EXPECT_PIXEL(32, 4, WHITE);
    EXPECT(get_pixel(32, 20) != WHITE && get_pixel(32, 20) != BLACK);
}

TEST(sort_keys_order_draws_with_their_scopes) {
    begin_frame();
    od_push_sort(od);
    od_set_sort_key(od, 1, 0);
    od_draw_sprite_at(od, red, 0, 0);
    od_set_sort_key(od, 0, 9);
    od_push_transform(od, &(od_transform){.position = {4, 0}});
    od_draw_sprite_at(od, green, 0, 0);
    od_pop_scope(od);
    od_set_sort_key(od, 0, 5);
    od_draw_sprite_at(od, blue, 8, 0);
    od_pop_scope(od);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(6, 4, RED);
    EXPECT_PIXEL(10, 4, GREEN);
    EXPECT_PIXEL(14, 4, BLUE);
}

TEST(lights_cast_shadows) {
    od_light lights[] = {
        {.position = {32, 32}, .radius = 10000, .color = OD_HEX(RED)},
        {.position = {32, 32},
         .radius = 10000,
         .color = OD_HEX(GREEN),
         .direction = 1.5707964f,
         .cone_angle = 1},
        {.position = {32, 32}, .radius = 10000, .color = OD_WHITE, .disable_defaults = true},
    };
    od_lighting lighting = {.ambient = OD_HEX(0x000080),
                            .lights = lights,
                            .light_count = 3,
                            .moving_occluders = &(od_segment){{20, 20}, {20, 44}},
                            .moving_occluder_count = 1};
    EXPECT_OK(od_create_occluders(od, &(od_segment){{44, 20}, {44, 44}}, 1, &lighting.occluders));
    begin_frame();
    od_push_lighting(od, &lighting);
    od_draw_rect(od, whole_view, OD_WHITE);
    od_push_unlit(od);
    od_draw_sprite_at(od, white, 0, 0);
    od_pop_scope(od);
    od_push_without_shadows(od);
    od_draw_sprite_at(od, white, 56, 28);
    od_pop_scope(od);
    od_pop_scope(od);
    EXPECT_OK(od_destroy_occluders(od, lighting.occluders));
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(32, 8, 0xff0080);
    EXPECT_PIXEL(32, 56, 0xffff80);
    EXPECT_PIXEL(50, 32, 0x000080);
    EXPECT_PIXEL(10, 32, 0x000080);
    EXPECT_PIXEL(4, 4, WHITE);
    EXPECT_PIXEL(60, 32, 0xff0080);
}

TEST(normal_maps_face_a_light) {
    od_color normals[] = {{255, 128, 128, 255}, {0, 128, 128, 255}}, rgba[] = {OD_WHITE, OD_WHITE};
    od_pixels normal_sheet = {.rgba = normals, .size = {2, 1}},
              sheet = {.rgba = rgba, .size = {2, 1}};
    od_grid grid = {.cell_size = {1, 1}};
    od_sprite cells[2], whole;
    EXPECT_OK(od_add_grid(od, &sheet, &grid, cells, 2));
    EXPECT_OK(od_set_grid_normal_maps(od, cells, 2, &normal_sheet, &grid));
    EXPECT_OK(od_add_sprite(od, &sheet, &whole));
    EXPECT_OK(od_set_normal_map(od, whole, &normal_sheet));
    begin_frame();
    od_push_lighting(
        od, &(od_lighting){.lights = &(od_light){.position = {60, 0}, .radius = 1000, .height = 20},
                           .light_count = 1});
    od_draw_sprite_at(od, whole, 0, 0);
    od_draw_sprite_at(od, cells[0], 0, 1);
    od_draw_sprite_at(od, cells[1], 1, 1);
    od_pop_scope(od);
    EXPECT_RENDERED(1);
    EXPECT(get_pixel(0, 0) > 0x800000 && get_pixel(0, 1) > 0x800000);
    EXPECT_PIXEL(1, 0, BLACK);
    EXPECT_PIXEL(1, 1, BLACK);
}

static void draw_with_material(od_material material, od_sprite sprite, float x, float y) {
    od_push_material(od, material);
    od_draw_sprite_at(od, sprite, x, y);
    od_pop_scope(od);
}

TEST(materials_keep_the_values_of_each_push) {
    od_material custom, clone, outline, dissolve, swap, crt;
    EXPECT_OK(od_create_material(od,
                                 "uniform vec3 base; uniform vec4 glow; uniform Image image;\n"
                                 "vec4 material(Surface s) {\n"
                                 "    return vec4(base + glow.rgb * sample_image(image, "
                                 "vec2(0.5)).rgb + s.params.rgb, 1.0);\n"
                                 "}",
                                 &custom));
    EXPECT_OK(od_create_outline_material(od, OD_HEX(GREEN), 2, &outline));
    EXPECT_OK(od_create_dissolve_material(od, white, OD_BLACK, &dissolve));
    EXPECT_OK(od_create_palette_swap_material(od, quadrants, 1, &swap));
    EXPECT_OK(od_create_crt_material(od, &crt));
    EXPECT_OK(od_check_material(od, renderer, custom));
    EXPECT_OK(od_set_material_floats(od, custom, "base", (float[]){1, 0, 0}, 3));
    EXPECT_OK(od_clone_material(od, custom, &clone));
    EXPECT_RESULT(OD_ERROR_SHADER, od_set_material_float(od, clone, "base", 1));
    EXPECT_OK(od_set_material_margin(od, clone, 2));

    begin_frame();
    draw_with_material(custom, white, 0, 0);
    od_set_material_color(od, custom, "glow", OD_WHITE);
    od_set_material_image(od, custom, "image", blue);
    draw_with_material(custom, white, 8, 0);
    od_push_shader_params(od, 0, 1, 0, 0);
    draw_with_material(clone, white, 24, 0);
    od_pop_scope(od);
    draw_with_material(outline, red, 4, 20);
    draw_with_material(dissolve, red, 20, 20);
    od_set_material_float(od, dissolve, "progress", 1);
    draw_with_material(dissolve, red, 30, 20);
    draw_with_material(swap, red, 0, 40);
    draw_with_material(crt, white, 16, 40);
    EXPECT_OK(od_destroy_material(od, custom));
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(4, 4, RED);
    EXPECT_PIXEL(12, 4, 0xff00ff);
    EXPECT_PIXEL(23, 4, 0xffff00);
    EXPECT_PIXEL(3, 24, GREEN);
    EXPECT_PIXEL(8, 24, RED);
    EXPECT_PIXEL(24, 24, RED);
    EXPECT_PIXEL(34, 24, BLACK);
    EXPECT_PIXEL(4, 44, BLUE);
    EXPECT(get_pixel(20, 44) > get_pixel(16, 40));
}

TEST(an_effect_shades_the_frame) {
    od_effect effect, broken;
    EXPECT_OK(od_create_effect(
        od, "uniform vec3 colors[2]; vec4 effect(Fragment f) { return vec4(colors[1], 1.0); }",
        &effect));
    EXPECT_OK(od_set_effect_uniform(od, effect, "colors", (float[]){1, 0, 0, 0, 0, 1}, 3, 2));
    EXPECT_OK(od_check_effect(od, renderer, effect));
    EXPECT_OK(od_create_effect(od, "vec4 effect(Fragment f) { return undeclared; }", &broken));
    EXPECT_RESULT(OD_ERROR_SHADER, od_check_effect(od, renderer, broken));
    EXPECT_MESSAGE("undeclared");
    begin_frame();
    od_set_frame_effect(od, effect);
    od_draw_sprite_at(od, red, 0, 0);
    EXPECT_OK(od_destroy_effect(od, effect));
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, BLUE);
}

TEST(render_targets_nest_and_keep_their_pixels) {
    od_sprite outer, inner;
    EXPECT_OK(od_add_render_target(od, (od_size){16, 16}, OD_FILTER_NEAREST, &outer));
    begin_frame();
    od_push_transform(od, &(od_transform){.position = {32, 0}});
    od_push_render_target(od, outer, &OD_HEX(BLUE));
    EXPECT_OK(od_add_render_target(od, (od_size){4, 4}, OD_FILTER_NEAREST, &inner));
    od_push_render_target(od, inner, &OD_HEX(RED));
    od_pop_scope(od);
    od_draw_sprite_at(od, inner, 0, 0);
    od_pop_scope(od);
    od_draw_sprite_at(od, outer, 0, 0);
    od_pop_scope(od);
    EXPECT_RENDERED(2);
    EXPECT_PIXEL(33, 1, RED);
    EXPECT_PIXEL(40, 8, BLUE);
    EXPECT_PIXEL(1, 1, BLACK);

    begin_frame();
    od_push_render_target(od, outer, NULL);
    od_draw_sprite_at(od, green, 8, 8);
    od_pop_scope(od);
    od_draw_sprite_at(od, outer, 0, 0);
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_push_render_target(od, outer, NULL));
    od_fill_view(od, OD_WHITE);
    EXPECT_OK(od_pop_scope(od));
    EXPECT(render_frame().rejected == 1);
    EXPECT_PIXEL(1, 1, RED);
    EXPECT_PIXEL(12, 12, GREEN);
    EXPECT_PIXEL(40, 40, BLACK);
}

TEST(post_processing_blurs_and_glows) {
    od_sprite scene, swapped, blurred, glow;
    od_material swap;
    od_blur blur;
    od_bloom bloom;
    EXPECT_OK(od_add_render_target(od, (od_size){32, 32}, OD_FILTER_LINEAR, &scene));
    EXPECT_OK(od_add_render_target(od, (od_size){8, 8}, OD_FILTER_NEAREST, &swapped));
    EXPECT_OK(od_create_palette_swap_material(od, quadrants, 1, &swap));
    EXPECT_OK(od_create_blur(od, (od_size){32, 32}, &blur));
    EXPECT_OK(od_create_bloom(od, (od_size){32, 32}, &bloom));
    begin_frame();
    od_push_render_target(od, scene, &OD_BLACK);
    od_draw_sprite_at(od, white, 12, 12);
    od_pop_scope(od);
    EXPECT_OK(od_apply_blur(od, blur, scene, 6, &blurred));
    EXPECT_OK(od_apply_bloom(od, bloom, scene, 0.5f, 6, &glow));
    od_post_process(od, red, swapped, swap);
    od_draw_sprite_at(od, blurred, 0, 0);
    od_draw_sprite_at(od, glow, 32, 0);
    od_draw_sprite_at(od, swapped, 0, 40);
    EXPECT_RENDERED(8);

    EXPECT(get_pixel(10, 16) > 0x100000 && get_pixel(42, 16) > 0x100000);
    EXPECT_PIXEL(1, 1, BLACK);
    EXPECT_PIXEL(4, 44, BLUE);
    EXPECT_OK(od_destroy_blur(od, blur));
    EXPECT_OK(od_destroy_bloom(od, bloom));
    EXPECT_RESULT(OD_ERROR_INVALID_HANDLE, od_remove_sprite(od, blurred));
}
