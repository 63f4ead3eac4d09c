// Sources, images and sheets.

#include <stdlib.h>

#include "fixture.h"

TEST(images_load_from_every_source) {
    size_t png_size, zip_size;
    EXPECT_OK(od_save_png("saved.png", &quadrant_pixels));
    void *png = read_file("saved.png", &png_size), *zip = read_file("data.zip", &zip_size);
    od_source archive, memory_archive, embedded, overlay;
    od_sprite sprites[5];
    od_image image;
    od_pixels pixels;
    EXPECT_OK(od_open_source(od, "data.zip", &archive));
    EXPECT_OK(od_create_zip_source(od, zip, zip_size, &memory_archive));
    free(zip);
    EXPECT_OK(od_create_embedded_source(od, &(od_embedded_file){"tiles.png", png, png_size}, 1,
                                        &embedded));
    EXPECT_OK(od_overlay_sources(od, embedded, archive, &overlay));
    EXPECT_OK(od_destroy_source(od, embedded));
    EXPECT_OK(od_load_sprite(od, "saved.png", &(od_load_options){.filter = OD_FILTER_LINEAR},
                             &sprites[0]));
    EXPECT_OK(
        od_load_sprite(od, "TILES.png", &(od_load_options){.source = memory_archive}, &sprites[1]));
    EXPECT_OK(od_load_sprite(od, "tiles.png", &(od_load_options){.source = overlay}, &sprites[2]));
    EXPECT_OK(od_decode_image(od, "memory", png, png_size, &image));
    EXPECT_OK(od_get_image_pixels(od, image, &pixels));
    EXPECT(pixels.size.width == 2 && !memcmp(pixels.rgba, quadrant_pixels.rgba, 16));
    EXPECT_OK(od_destroy_image(od, image));
    EXPECT_OK(od_load_image(od, "tiles.png", &(od_load_options){.source = archive}, &image));
    EXPECT_OK(od_get_image_pixels(od, image, &pixels));
    EXPECT(pixels.size.width == 32);
    EXPECT_RESULT(OD_ERROR_FILE, od_decode_image(od, "truncated.png", png, 20, &image));
    EXPECT_RESULT(OD_ERROR_NOT_FOUND, od_load_sprite(od, "missing.png", NULL, &sprites[3]));
    EXPECT_MESSAGE("od_load_sprite: missing.png: no such file");
    EXPECT_OK(od_destroy_source(od, overlay));
    free(png);

    begin_frame();
    od_draw_sprite_at(od, sprites[0], 0.5f, 0);
    od_draw_sprite_at(od, sprites[1], 0, 8);
    od_draw_sprite_at(od, sprites[2], 0, 24);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(1, 0, 0x808000);
    EXPECT_PIXEL(20, 12, BLUE);
    EXPECT_PIXEL(1, 24, GREEN);
}

TEST(a_sheet_exposes_frames_tags_and_slices) {
    od_sheet sheet;
    od_sheet_info info;
    od_sheet_frame first, named;
    od_sheet_slice slice;
    od_animation walk, whole;
    od_animation_sample sample;
    const char *tag;
    EXPECT_OK(od_load_sheet(od, "sheet.json", NULL, &sheet));
    EXPECT_OK(od_get_sheet_info(od, sheet, &info));
    EXPECT(info.frame_count == 3 && info.tag_count == 1);
    EXPECT_OK(od_get_sheet_frame(od, sheet, 0, &first));
    EXPECT_OK(od_find_sheet_frame(od, sheet, "green", &named));
    EXPECT_RESULT(OD_ERROR_NOT_FOUND, od_find_sheet_frame(od, sheet, "pink", &named));
    EXPECT(!strcmp(first.name, "red") && first.anchor.x == 0.5f && first.pixel_density == 1 &&
           named.duration == 0.2);
    EXPECT_OK(od_find_sheet_slice(od, sheet, "panel", 0, &slice));
    EXPECT(slice.rect.y == 2 && slice.sprite.width == 6 && slice.borders.top == 2 &&
           slice.borders.right == 3);
    EXPECT_OK(od_get_sheet_tag_name(od, sheet, 0, &tag));
    EXPECT_OK(od_create_sheet_animation(od, sheet, tag, &walk));
    EXPECT_OK(od_create_sheet_animation(od, sheet, NULL, &whole));
    EXPECT_OK(od_sample_animation(od, whole, 0, &sample));
    EXPECT(sample.sprite.id == first.sprite.id);
    EXPECT_OK(od_sample_animation(od, walk, 0.25, &sample));

    begin_frame();
    od_draw_sprite_at(od, sample.sprite, 0, 0);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, BLUE);
    EXPECT_OK(od_destroy_sheet(od, sheet));
    begin_frame();
    EXPECT_RESULT(OD_ERROR_INVALID_HANDLE, od_draw_sprite_at(od, sample.sprite, 0, 0));
}
