// The atlas, sprites, groups and animations.

#include <stdlib.h>

#include "fixture.h"

TEST(each_draw_parameter_applies) {
    begin_frame();
    od_draw_sprite_at(od, quadrants, 0, 0);
    od_draw_sprite(od, quadrants, &(od_draw_params){.position = {4, 0}, .scale = {4, 2}});
    od_draw_sprite(od, quadrants,
                   &(od_draw_params){.position = {16, 0}, .size = {8, 4}, .scale = {9, 9}});
    od_draw_sprite(od, quadrants, &(od_draw_params){.position = {30, 0}, .flip = OD_FLIP_X});
    od_draw_sprite(od, quadrants, &(od_draw_params){.position = {34, 0}, .flip = OD_FLIP_Y});
    od_draw_sprite(od, quadrants,
                   &(od_draw_params){.position = {38, 0}, .flip = OD_FLIP_DIAGONAL_X});
    od_draw_sprite(
        od, quadrants,
        &(od_draw_params){.position = {45, 1}, .anchor = {0.5f, 0.5f}, .rotation = 3.1415927f});
    od_draw_sprite(od, red, &(od_draw_params){.position = {2, 16}, .anchor = {0.25f, 1}});
    od_draw_sprite(od, white, &(od_draw_params){.position = {16, 8}, .tint = {0, 255, 0, 128}});
    od_draw_sprite(od, red, &(od_draw_params){.position = {24, 8}, .flash = OD_WHITE});
    od_draw_sprite_at(od, red, 32, 8);
    od_draw_sprite(od, blue, &(od_draw_params){.position = {32, 8}, .blend = OD_BLEND_ADDITIVE});
    od_draw_sprite(
        od, red, &(od_draw_params){.position = {40, 8}, .scale = {1, 1}, .disable_defaults = true});
    od_draw_sprite(
        od, red,
        &(od_draw_params){.position = {48, 8}, .tint = OD_WHITE, .disable_defaults = true});
    od_draw_sprite_part(od, quadrants, (od_region){1, 0, 1, 1},
                        &(od_draw_params){.position = {0, 20}, .scale = {4, 4}});
    EXPECT_OK(od_draw_sprite_at(od, (od_sprite){0}, 0, 0));
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(0, 0, RED);
    EXPECT_PIXEL(1, 0, GREEN);
    EXPECT_PIXEL(0, 1, BLUE);
    EXPECT_PIXEL(11, 3, WHITE);
    EXPECT_PIXEL(12, 3, BLACK);
    EXPECT_PIXEL(11, 4, BLACK);
    EXPECT_PIXEL(23, 3, WHITE);
    EXPECT_PIXEL(24, 3, BLACK);
    EXPECT_PIXEL(30, 0, GREEN);
    EXPECT_PIXEL(34, 0, BLUE);
    EXPECT_PIXEL(38, 0, BLUE);
    EXPECT_PIXEL(39, 0, RED);
    EXPECT_PIXEL(44, 0, WHITE);
    EXPECT_PIXEL(0, 8, RED);
    EXPECT_PIXEL(8, 8, BLACK);
    EXPECT_PIXEL(0, 16, BLACK);
    EXPECT_PIXEL(20, 12, 0x008000);
    EXPECT_PIXEL(28, 12, WHITE);
    EXPECT_PIXEL(36, 12, 0xff00ff);
    EXPECT_PIXEL(44, 12, BLACK);
    EXPECT_PIXEL(48, 8, BLACK);
    EXPECT_PIXEL(0, 20, GREEN);
    EXPECT_PIXEL(3, 23, GREEN);
}

TEST(bulk_calls_read_packed_and_strided_arrays) {
    struct particle {
        od_color tint;
        char state;
        od_vec2 position;
        float angle;
    } particles[] = {{{255, 0, 0, 255}, 0, {8, 8}, 0}, {{0, 0, 255, 255}, 0, {32, 8}, 3.1415927f}};
    od_vec2 positions[] = {{0, 32}, {16, 32}}, scales[] = {{1, 1}, {2, 1}};
    od_sprite_draw draws[] = {{red, {.position = {0, 48}}}, {blue, {.position = {4, 48}}}};

    begin_frame();
    od_draw_sprites(od, white, NULL,
                    &(od_sprite_arrays){.count = 2,
                                        .stride = sizeof *particles,
                                        .positions = &particles->position,
                                        .rotations = &particles->angle,
                                        .tints = &particles->tint});
    od_draw_sprites(od, white, &(od_draw_params){.anchor = {0, 1}, .tint = OD_HEX(GREEN)},
                    &(od_sprite_arrays){.count = 2, .positions = positions, .scales = scales});
    od_draw_sprites(od, white, NULL, &(od_sprite_arrays){0});
    od_draw_sprite_list(od, draws, 2);
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(12, 12, RED);
    EXPECT_PIXEL(28, 4, BLUE);
    EXPECT_PIXEL(36, 12, BLACK);
    EXPECT_PIXEL(7, 28, GREEN);
    EXPECT_PIXEL(8, 28, BLACK);
    EXPECT_PIXEL(31, 28, GREEN);
    EXPECT_PIXEL(2, 50, RED);
    EXPECT_PIXEL(6, 50, BLUE);
}

TEST(one_call_per_sprite_records_every_sprite_while_the_buffer_grows) {
    size_t quad_count;
    begin_frame();
    for (int index = 0; index < 70000; index++) od_draw_sprite(od, red, &(od_draw_params){0});
    od_draw_sprite_at(od, red, -100, 0);
    EXPECT_OK(od_get_quad_count(od, &quad_count));
    EXPECT(quad_count == 70000);
}

TEST(patterns_panels_and_groups_draw) {
    od_group group;
    EXPECT_OK(od_create_group(od, (od_sprite_draw[]){{green, {.position = {0, 48}}}}, 1, &group));
    od_color frame[9] = {{0}};
    frame[0] = OD_HEX(RED), frame[4] = OD_HEX(BLUE);
    od_nine_slice panel = {.borders = {1, 1, 1, 1}, .border_scale = 2};

    begin_frame();
    EXPECT_OK(od_add_sprite(od, &(od_pixels){.rgba = frame, .size = {3, 3}}, &panel.sprite));
    od_draw_repeated(od, quadrants, (od_rect){0, 0, 8, 8}, (od_vec2){1, 0}, OD_WHITE);
    od_draw_nine_slice(od, &panel, (od_rect){16, 0, 20, 20}, OD_WHITE);
    od_draw_group(od, group);
    EXPECT_OK(od_destroy_group(od, group));
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(0, 0, GREEN);
    EXPECT_PIXEL(7, 6, RED);
    EXPECT_PIXEL(8, 0, BLACK);
    EXPECT_PIXEL(17, 1, RED);
    EXPECT_PIXEL(18, 2, BLUE);
    EXPECT_PIXEL(33, 17, BLUE);
    EXPECT_PIXEL(4, 52, GREEN);
}

TEST(the_atlas_cuts_pads_replaces_and_removes) {
    od_grid grid = {.columns = 2, .rows = 2};
    od_sprite cells[4], added[2];
    size_t count;
    bool has_sprite;
    EXPECT_OK(od_count_grid_cells(&grid, quadrant_pixels.size, &count));
    EXPECT(count == 4);
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT, od_add_grid(od, &quadrant_pixels, &grid, cells, 3));
    EXPECT_OK(od_add_grid(od, &quadrant_pixels, &grid, cells, 4));
    od_pixels images[] = {
        quadrant_pixels,
        {.rgba = &OD_RGBA(128, 0, 0, 128), .size = {1, 1}, .is_premultiplied = true}};
    images[0].crop = (od_region){0, 1, 1, 1};
    EXPECT_OK(od_add_sprites(od, images, 2, added));
    EXPECT_OK(od_pad_sprite(od, cells[1], (od_insets){3, 0, 1, 2}, &cells[1]));
    EXPECT(cells[1].width == 5 && cells[1].height == 3);
    EXPECT_OK(od_replace_sprite(od, cells[0], &images[0]));
    EXPECT_OK(od_remove_sprite(od, cells[3]));
    EXPECT_OK(od_has_sprite(od, cells[3], &has_sprite));
    EXPECT(!has_sprite);
    EXPECT_OK(od_has_sprite(od, cells[2], &has_sprite));
    EXPECT(has_sprite);

    begin_frame();
    od_draw_sprite_at(od, cells[0], 0, 0);
    od_draw_sprite_at(od, cells[1], 0, 2);
    od_draw_sprite_at(od, added[1], 0, 8);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(0, 0, BLUE);
    EXPECT_PIXEL(0, 2, BLACK);
    EXPECT_PIXEL(3, 2, GREEN);
    EXPECT_PIXEL(0, 8, 0x800000);
}

TEST(a_small_atlas_reports_its_pages_and_fills_up) {
    od_context small;
    od_atlas_info info;
    od_sprite sprite;
    od_color page[4 * 4], rgba[4 * 4] = {{0}};
    float fill;
    EXPECT_OK(od_create_context(&(od_atlas_limits){{4, 4}, 1}, &small));
    EXPECT_OK(od_add_sprite(small, &quadrant_pixels, &sprite));
    EXPECT_RESULT(OD_ERROR_ATLAS_FULL,
                  od_add_sprite(small, &(od_pixels){.rgba = rgba, .size = {4, 4}}, &sprite));
    EXPECT_OK(od_get_atlas_info(small, &info));
    EXPECT(info.page_count == 1 && info.limits.page_size.width == 4 && info.limits.max_pages == 1);
    EXPECT_OK(od_get_page_fill(small, 0, &fill));
    EXPECT(fill == 5.0f / 16);
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT, od_get_page_fill(small, 1, &fill));
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT, od_read_page(small, 0, &page->r, sizeof page - 1));
    EXPECT_OK(od_read_page(small, 0, &page->r, sizeof page));
    int opaque_count = 0;
    for (size_t index = 0; index < COUNT(page); index++) opaque_count += page[index].a == 255;
    EXPECT(opaque_count == 5);
    EXPECT_OK(od_destroy_context(small));
}

TEST(animations_follow_their_durations_and_playback) {
    od_sprite frames[] = {red, green, blue};
    od_animation once, reversed;
    od_animation_sample sample;
    EXPECT_OK(od_create_animation(od,
                                  &(od_animation_desc){.sprites = frames,
                                                       .frame_count = 3,
                                                       .durations = (double[]){1, 2, 1},
                                                       .playback = OD_PLAYBACK_ONCE},
                                  &once));
    EXPECT_OK(od_create_animation(
        od, &(od_animation_desc){.sprites = frames, .frame_count = 3, .is_reversed = true},
        &reversed));

    EXPECT_OK(od_sample_animation(od, once, 2.5, &sample));
    EXPECT(sample.sprite.id == green.id && sample.frame_index == 1 && !sample.is_finished);
    EXPECT_OK(od_sample_animation(od, once, 9, &sample));
    EXPECT(sample.sprite.id == blue.id && sample.is_finished);
    EXPECT_OK(od_sample_animation(od, reversed, 1.75, &sample));
    EXPECT(sample.sprite.id == blue.id);
    EXPECT_OK(od_destroy_animation(od, once));
}

TEST(animated_groups_move_on_the_gpu) {
    od_animation blink;
    od_animated_group group;
    double duration;
    EXPECT_OK(od_create_animation(
        od,
        &(od_animation_desc){
            .sprites = (od_sprite[]){red, blue}, .frame_count = 2, .frame_duration = 0.75},
        &blink));
    od_spawn moving[] = {{.velocity = {16, 0}}, {.params.position = {48, 0}, .delay = 1.5}};
    od_spawn wrapping = {.params.position = {0, 16}, .velocity = {40, 0}};
    od_spawn orbiting = {.params.position = {32, 32}};
    od_emitter emitters[] = {
        {.animation = blink,
         .motion = {.lifetime = 2, .playback = OD_PLAYBACK_ONCE},
         .spawns = moving,
         .spawn_count = 2},
        {.sprite = white,
         .spawns = &wrapping,
         .spawn_count = 1,
         .motion = {.edge_mode = OD_EDGE_MODE_WRAP,
                    .area = {0, 0, 32, 64},
                    .colors = {{0, 255, 0, 255}},
                    .color_count = 1}},
        {.sprite = red,
         .spawns = &orbiting,
         .spawn_count = 1,
         .motion = {.period = 4,
                    .amplitude = {16, 16},
                    .is_orbit = true,
                    .scales = {0.5f},
                    .scale_count = 1}},
    };
    EXPECT_OK(od_create_animated_group(od, emitters, 1, &group));
    EXPECT_OK(od_get_animated_group_duration(od, group, &duration));
    EXPECT(duration == 3.5);
    EXPECT_OK(od_destroy_animated_group(od, group));
    EXPECT_OK(od_create_animated_group(od, emitters, 3, &group));

    begin_frame();
    od_draw_animated_group(od, group, 1);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, BLACK);
    EXPECT_PIXEL(20, 4, BLUE);
    EXPECT_PIXEL(52, 4, BLACK);
    EXPECT_PIXEL(12, 20, GREEN);
    EXPECT_PIXEL(34, 50, RED);
    EXPECT_PIXEL(38, 50, BLACK);

    moving[1].delay = -1;
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT, od_create_animated_group(od, emitters, 1, &group));
}
