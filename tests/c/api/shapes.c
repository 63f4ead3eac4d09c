// Shapes, paths and meshes.

#include "fixture.h"

TEST(each_shape_covers_its_pixels) {
    od_shape shapes[] = {
        {.rect = {0, 52, 16, 4}, .rotation = 1.5707964f, .color = OD_HEX(RED)},
        {.kind = OD_SHAPE_KIND_CIRCLE,
         .center = {24, 56},
         .radius = 7,
         .outline_thickness = 3,
         .color = OD_HEX(GREEN)},
        {.kind = OD_SHAPE_KIND_ELLIPSE, .center = {40, 56}, .radii = {7, 3}, .color = OD_HEX(BLUE)},
        {.kind = OD_SHAPE_KIND_CAPSULE,
         .from = {52, 56},
         .to = {60, 56},
         .radius = 3,
         .color = OD_WHITE},
    };
    begin_frame();
    od_draw_rect(od, (od_rect){0, 0, 8, 8}, OD_HEX(RED));
    od_draw_rect_outline(od, (od_rect){16, 0, 8, 8}, 2, OD_HEX(GREEN));
    od_draw_vertical_gradient(od, (od_rect){32, 0, 8, 2}, OD_HEX(RED), OD_HEX(BLUE));
    od_draw_horizontal_gradient(od, (od_rect){48, 0, 2, 8}, OD_HEX(RED), OD_HEX(BLUE));
    od_draw_rounded_rect(od, (od_rect){0, 16, 14, 14}, 6, OD_HEX(RED));
    od_draw_circle(od, (od_vec2){24, 24}, 7, OD_HEX(GREEN));
    od_draw_circle_outline(od, (od_vec2){40, 24}, 7, 3, OD_HEX(BLUE));
    od_draw_ellipse(od, (od_vec2){56, 24}, (od_vec2){3, 7}, OD_WHITE);
    od_draw_capsule(od, (od_vec2){4, 40}, (od_vec2){10, 40}, 3, OD_HEX(RED));
    od_draw_line(od, (od_vec2){20, 40}, (od_vec2){28, 40}, 4, OD_HEX(GREEN));
    od_draw_sector(od, (od_vec2){40, 38}, 8, 0, 1.5707964f, OD_HEX(BLUE));
    od_draw_shape(od, &shapes[0]);
    od_draw_shapes(od, shapes + 1, 3);
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(7, 7, RED);
    EXPECT_PIXEL(17, 4, GREEN);
    EXPECT_PIXEL(20, 4, BLACK);
    EXPECT_PIXEL(36, 0, 0xbf0040);
    EXPECT_PIXEL(49, 4, 0x4000bf);
    EXPECT_PIXEL(7, 16, RED);
    EXPECT_PIXEL(0, 16, BLACK);
    EXPECT_PIXEL(24, 24, GREEN);
    EXPECT_PIXEL(17, 17, BLACK);
    EXPECT_PIXEL(45, 24, BLUE);
    EXPECT_PIXEL(40, 24, BLACK);
    EXPECT_PIXEL(56, 28, WHITE);
    EXPECT_PIXEL(60, 24, BLACK);
    EXPECT_PIXEL(11, 40, RED);
    EXPECT_PIXEL(27, 41, GREEN);
    EXPECT_PIXEL(29, 40, BLACK);
    EXPECT_PIXEL(42, 40, BLUE);
    EXPECT_PIXEL(37, 40, BLACK);
    EXPECT_PIXEL(8, 60, RED);
    EXPECT_PIXEL(2, 54, BLACK);
    EXPECT_PIXEL(29, 56, GREEN);
    EXPECT_PIXEL(24, 56, BLACK);
    EXPECT_PIXEL(44, 56, BLUE);
    EXPECT_PIXEL(40, 61, BLACK);
    EXPECT_PIXEL(56, 56, WHITE);
}

TEST(polygons_and_strokes_draw) {
    od_shaded_point shaded[] = {
        {{16, 0}, OD_HEX(GREEN)}, {{30, 0}, OD_HEX(GREEN)}, {{16, 14}, OD_HEX(GREEN)}};
    begin_frame();
    od_draw_polygon(od, (od_vec2[]){{0, 0}, {14, 0}, {0, 14}}, 3, OD_HEX(RED));
    od_draw_shaded_polygon(od, shaded, 3);
    od_draw_polygon_outline(od, (od_vec2[]){{36, 4}, {50, 4}, {50, 14}, {36, 14}}, 4,
                            &(od_stroke){.thickness = 2}, OD_HEX(BLUE));
    od_draw_polyline(
        od, (od_vec2[]){{4, 24}, {40, 24}}, 2,
        &(od_stroke){.thickness = 2, .dashes = (float[]){4, 4}, .dash_count = 2, .dash_offset = 4},
        OD_WHITE);
    od_draw_polyline(od, (od_vec2[]){{8, 32}, {20, 32}}, 2,
                     &(od_stroke){.thickness = 6, .cap = OD_LINE_CAP_SQUARE}, OD_WHITE);
    od_draw_arc(od, (od_vec2){32, 48}, 10, 0, 3.1415927f, &(od_stroke){.thickness = 4},
                OD_HEX(RED));
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(2, 2, RED);
    EXPECT_PIXEL(10, 10, BLACK);
    EXPECT_PIXEL(18, 2, GREEN);
    EXPECT_PIXEL(35, 9, BLUE);
    EXPECT_PIXEL(42, 9, BLACK);
    EXPECT_PIXEL(5, 24, BLACK);
    EXPECT_PIXEL(9, 24, WHITE);
    EXPECT_PIXEL(5, 29, WHITE);
    EXPECT_PIXEL(32, 58, RED);
    EXPECT_PIXEL(32, 38, BLACK);
}

TEST(paths_fill_and_stroke) {
    od_path path;
    EXPECT_OK(od_create_path(od, OD_FILL_RULE_EVEN_ODD, &path));
    begin_frame();
    od_path_add_rounded_rect(od, path, (od_rect){0, 0, 20, 20}, 2);
    od_path_add_ellipse(od, path, (od_vec2){10, 10}, (od_vec2){4, 4});
    od_path_add_polygon(od, path, (od_vec2[]){{24, 0}, {38, 0}, {24, 14}}, 3);
    od_path_add_arc(od, path, (od_vec2){52, 4}, 8, 0, 3.1415927f);
    od_fill_path(od, path, OD_HEX(RED));
    od_clear_path(od, path);
    od_path_move_to(od, path, (od_vec2){4, 32});
    od_path_quadratic_to(od, path, (od_vec2){16, 24}, (od_vec2){28, 32});
    od_path_cubic_to(od, path, (od_vec2){36, 40}, (od_vec2){52, 40}, (od_vec2){60, 32});
    od_path_line_to(od, path, (od_vec2){60, 56});
    od_path_line_to(od, path, (od_vec2){4, 56});
    od_path_close(od, path);
    od_stroke_path(od, path, &(od_stroke){.thickness = 4, .join = OD_LINE_JOIN_BEVEL},
                   OD_HEX(GREEN));
    EXPECT_OK(od_destroy_path(od, path));
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(0, 10, RED);
    EXPECT_PIXEL(10, 10, BLACK);
    EXPECT_PIXEL(26, 2, RED);
    EXPECT_PIXEL(52, 8, RED);
    EXPECT_PIXEL(16, 28, GREEN);
    EXPECT_PIXEL(44, 37, GREEN);
    EXPECT_PIXEL(4, 44, GREEN);
    EXPECT_PIXEL(30, 48, BLACK);
    EXPECT_PIXEL(61, 57, BLACK);
}

TEST(meshes_and_strips_draw) {
    od_vertex vertices[] = {{{0, 0}, {0, 0}, OD_WHITE},
                            {{16, 0}, {1, 0}, OD_WHITE},
                            {{16, 16}, {1, 1}, OD_WHITE},
                            {{0, 16}, {0, 1}, OD_HEX(WHITE)}};
    od_strip_point points[] = {{{0, 40}, 8, OD_WHITE}, {{64, 40}, 8, OD_WHITE}};
    od_strip_point plain_points[] = {{{0, 56}, 8, OD_HEX(BLUE)}, {{64, 56}, 8, OD_HEX(BLUE)}};
    od_mesh textured = {.sprite = quadrants,
                        .vertices = vertices,
                        .vertex_count = 4,
                        .indices16 = (uint16_t[]){0, 1, 2},
                        .index_count = 3};
    od_mesh plain = {.vertices = vertices,
                     .vertex_count = 4,
                     .indices32 = (uint32_t[]){0, 2, 3},
                     .index_count = 3};
    begin_frame();
    od_draw_mesh(od, &textured);
    od_draw_mesh(od, &plain);
    od_draw_strip(od, &(od_strip){.sprite = quadrants,
                                  .points = points,
                                  .point_count = 2,
                                  .repeat_length = 16,
                                  .repeat_offset = 8});
    od_draw_strip(od, &(od_strip){.points = plain_points, .point_count = 2});
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(12, 4, GREEN);
    EXPECT_PIXEL(4, 12, WHITE);
    EXPECT_PIXEL(4, 38, GREEN);
    EXPECT_PIXEL(12, 38, RED);
    EXPECT_PIXEL(12, 42, BLUE);
    EXPECT_PIXEL(30, 56, BLUE);

    begin_frame();
    plain.vertex_count = 3;
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT, od_draw_mesh(od, &plain));
    textured.indices32 = plain.indices32;
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT, od_draw_mesh(od, &textured));
}
