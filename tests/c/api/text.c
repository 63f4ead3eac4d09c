// Fonts, text and layouts.

#include <stdlib.h>

#include "fixture.h"

// "RGBW", one pixel each.
static od_font create_quadrant_font(void) {
    od_font font = {0};
    EXPECT_OK(
        od_create_grid_font(od, &quadrant_pixels, &(od_grid){.cell_size = {1, 1}}, "RGBW", &font));
    return font;
}

TEST(each_style_field_applies) {
    od_font font = create_quadrant_font();
    begin_frame();
    od_draw_text(od, font, "RG", NULL);
    od_draw_text(
        od, font, "W",
        &(od_text_style){
            .position = {16, 0}, .size = 4, .color = OD_HEX(BLUE), .align = OD_ALIGN_RIGHT});
    od_draw_text(
        od, font, "RGB",
        &(od_text_style){.position = {20, 0}, .size = 4, .wrap_width = 8, .line_spacing = 2});
    od_draw_text(
        od, font, "R",
        &(od_text_style){
            .position = {40, 4}, .size = 4, .outline_width = 1, .outline_color = OD_HEX(GREEN)});
    od_draw_text(od, font, "R",
                 &(od_text_style){.position = {0, 20},
                                  .size = 4,
                                  .shadow_offset = {4, 4},
                                  .shadow_color = OD_HEX(0x800000)});
    od_draw_text(od, font, "RG",
                 &(od_text_style){
                     .position = {20, 20}, .size = 4, .reveal_count = 1, .has_reveal_count = true});
    od_draw_text(od, font, "R",
                 &(od_text_style){.position = {40, 20}, .size = 4, .disable_defaults = true});
    od_draw_text_bytes(od, font, (char[]){'G', 'B'}, 1,
                       &(od_text_style){.position = {0, 40}, .size = 4});
    EXPECT_RENDERED(1);

    EXPECT_PIXEL(0, 0, RED);
    EXPECT_PIXEL(1, 0, GREEN);
    EXPECT_PIXEL(13, 2, BLUE);
    EXPECT_PIXEL(25, 2, GREEN);
    EXPECT_PIXEL(21, 6, BLACK);
    EXPECT_PIXEL(21, 10, BLUE);
    EXPECT_PIXEL(41, 5, RED);
    EXPECT_PIXEL(5, 25, 0x800000);
    EXPECT_PIXEL(21, 21, RED);
    EXPECT_PIXEL(25, 21, BLACK);
    EXPECT_PIXEL(41, 21, BLACK);
    EXPECT_PIXEL(1, 41, GREEN);
    EXPECT_PIXEL(5, 41, BLACK);
}

TEST(every_kind_of_font_draws) {
    od_font outline, decoded, loaded, custom, stack;
    od_font_metrics metrics;
    od_vec2 size, unkerned_size;
    size_t byte_count;
    void *bytes = read_file(FONT_PATH, &byte_count);
    od_font_options unkerned = {.size = 20,
                                .language = "en",
                                .features = &(od_font_feature){"kern", 0},
                                .feature_count = 1};
    EXPECT_OK(od_decode_font(od, bytes, byte_count, &unkerned, &decoded));
    free(bytes);
    EXPECT_OK(od_load_font(od, FONT_PATH, &(od_font_options){.size = 20}, &outline));
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT,
                  od_load_font(od, FONT_PATH,
                               &(od_font_options){.variations = &(od_font_variation){"wght", 700},
                                                  .variation_count = 1},
                               &outline));
    EXPECT_OK(od_load_bitmap_font(od, "font.fnt", NULL, &loaded));
    EXPECT_OK(od_create_bitmap_font(
        od,
        &(od_bitmap_font_desc){.metrics = {8, 8, 8},
                               .glyphs = &(od_glyph){'b', 8, blue, {0, 1}},
                               .glyph_count = 1,
                               .kerning_pairs = &(od_kerning_pair){'b', 'b', 4},
                               .kerning_pair_count = 1},
        &custom));
    EXPECT_OK(od_create_font_stack(od, (od_font[]){custom, loaded}, 2, &stack));
    EXPECT_OK(od_get_font_metrics(od, outline, &metrics));
    EXPECT(metrics.size == 20 && metrics.ascent > 15 && metrics.line_height > metrics.ascent);
    EXPECT_OK(od_measure_text(od, outline, "AVAV", NULL, &size));
    EXPECT_OK(od_measure_text(od, decoded, "AVAV", NULL, &unkerned_size));
    EXPECT(size.x > 40 && size.x < unkerned_size.x);

    begin_frame();
    od_draw_text(od, outline, FULL_BLOCK, &(od_text_style){.color = OD_HEX(RED)});
    od_draw_text(od, stack, "bbG", &(od_text_style){.position = {0, 40}});
    EXPECT_OK(od_destroy_font(od, outline));
    EXPECT_RESULT(OD_ERROR_INVALID_STATE, od_destroy_font(od, loaded));
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(6, 10, RED);
    EXPECT_PIXEL(20, 10, BLACK);
    EXPECT_PIXEL(4, 48, BLUE);
    EXPECT_PIXEL(10, 44, BLACK);
    EXPECT_PIXEL(16, 44, BLUE);
    EXPECT_PIXEL(24, 44, GREEN);
    EXPECT_OK(od_destroy_font(od, loaded));
}

TEST(spans_draw_and_layouts_answer_queries) {
    od_font font = create_quadrant_font();
    od_span spans[] = {{.text = "WW", .color = OD_HEX(RED)},
                       {.sprite = blue},
                       {.text = "G", .font = font, .size = 8}};
    od_text_style style = {.size = 8};
    od_text_layout layout;
    od_text_layout_info info;
    od_text_hit hit;
    od_caret caret;
    od_rect rect;
    od_vec2 size;
    size_t rect_count;
    bool is_complete;
    EXPECT_OK(od_measure_spans(od, font, spans, 3, &style, &size));
    EXPECT(size.x == 32 && size.y == 8);
    EXPECT_OK(od_create_text_layout(od, font, spans, 3, &style, &layout));
    EXPECT_OK(od_get_text_layout_info(od, layout, &info));
    EXPECT(info.size.x == 32 && info.line_count == 1 && info.text_length == 6);
    EXPECT_OK(od_hit_test_text_layout(od, layout, (od_vec2){17, 4}, &hit));
    EXPECT(hit.text_index == 2 && hit.has_span && hit.span_index == 1);
    EXPECT_OK(od_get_caret(od, layout, 2, &caret));
    EXPECT(caret.rect.x == 16 && caret.previous_index == 1 && caret.next_index == 5);
    EXPECT_OK(od_get_selection(od, layout, 1, 5, NULL, 0, &rect_count));
    EXPECT(rect_count == 1);
    EXPECT_OK(od_get_selection(od, layout, 1, 5, &rect, 1, &rect_count));
    EXPECT(rect.x == 8 && rect.width == 16);
    EXPECT_OK(od_set_text_layout_color(od, layout, OD_RGBA(255, 255, 255, 128)));
    EXPECT_OK(od_reveal_text_layout(od, layout, 3, &is_complete));
    EXPECT(!is_complete);

    begin_frame();
    od_draw_spans(od, font, spans, 3, &style);
    od_draw_text_layout(od, layout, (od_vec2){0, 16});
    EXPECT_OK(od_destroy_text_layout(od, layout));
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(12, 4, RED);
    EXPECT_PIXEL(20, 4, BLUE);
    EXPECT_PIXEL(28, 4, GREEN);
    EXPECT_PIXEL(12, 20, 0x800000);
    EXPECT_PIXEL(28, 20, BLACK);
}
