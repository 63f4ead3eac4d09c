// Tile maps, loaded maps and worlds.

#include "fixture.h"

static const od_tile_grid square_grid = {.cell_size = {8, 8}};

TEST(tile_maps_draw_their_layers_and_objects) {
    od_tile_map map;
    od_tile_objects objects;
    od_animation blink;
    od_tile fitted, tile;
    size_t endless;
    EXPECT_OK(od_set_tile_baking(od, false));
    EXPECT_OK(od_create_tile_map(od, &square_grid, (od_sprite[]){red, white}, 2, &map));
    EXPECT_OK(od_add_tile(od, map, &(od_tile_desc){.sprite = quadrants, .size = {8, 8}}, &fitted));
    EXPECT(fitted == 3);
    EXPECT_OK(od_create_animation(
        od, &(od_animation_desc){.sprites = (od_sprite[]){green, blue}, .frame_count = 2}, &blink));
    EXPECT_OK(od_replace_tile(od, map, 2, &(od_tile_desc){.animation = blink}));
    od_tile cells[] = {
        1, 0, 2, fitted | OD_TILE_FLIP_X, fitted | OD_TILE_FLIP_Y, fitted | OD_TILE_FLIP_DIAGONAL};
    EXPECT_OK(od_add_tile_layer(od, map, (od_size){3, 2}, cells, NULL));
    EXPECT_OK(od_add_tile_layer(od, map, (od_size){0, 0}, NULL, &endless));
    EXPECT_OK(od_set_tile(od, map, endless, (od_cell){-1, 0}, 1));
    EXPECT_OK(od_set_tile(od, map, endless, (od_cell){99, 0},
                          1 | OD_TILE_FLIP_Y | 5 * OD_TILE_ROTATE_60));
    EXPECT_OK(od_get_tile(od, map, endless, (od_cell){99, 0}, &tile));
    EXPECT(tile == (1 | OD_TILE_FLIP_Y | 5 * OD_TILE_ROTATE_60));
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT, od_set_tile(od, map, 0, (od_cell){3, 0}, 1));
    EXPECT_OK(od_set_tile_layer_style(
        od, map, endless, &(od_tile_layer_style){.offset = {48, 0}, .tint = OD_HEX(0x808080)}));
    od_tile_object object = {.tile = 1, .position = {0, 24}, .size = {4, 4}, .transparency = 0.5f};
    EXPECT_OK(od_create_tile_objects(od, map, &object, 1, &objects));

    begin_frame();
    od_draw_tile_map(od, map, 0.75);
    od_draw_tile_objects(od, map, objects, OD_WHITE, 0);
    od_push_transform(od, &(od_transform){.position = {0, 32}});
    od_draw_tile_layer(od, map, 0, 0);
    od_pop_scope(od);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, RED);
    EXPECT_PIXEL(12, 4, BLACK);
    EXPECT_PIXEL(20, 4, BLUE);
    EXPECT_PIXEL(44, 4, 0x800000);
    EXPECT_PIXEL(1, 9, GREEN);
    EXPECT_PIXEL(9, 9, BLUE);
    EXPECT_PIXEL(22, 9, BLUE);
    EXPECT_PIXEL(2, 26, 0x800000);
    EXPECT_PIXEL(20, 36, GREEN);
    EXPECT_PIXEL(44, 36, BLACK);

    begin_frame();
    od_push_sort(od);
    od_sort_tile_layer(od, 0, map, 0, 0);
    od_sort_tile_objects(od, 0, map, objects, OD_WHITE, 0);
    od_set_sort_key(od, 0, 12);
    od_fill_view(od, OD_WHITE);
    od_pop_scope(od);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, WHITE);
    EXPECT_PIXEL(1, 9, GREEN);
    EXPECT_PIXEL(2, 26, 0xff8080);
    EXPECT_OK(od_destroy_tile_objects(od, objects));
    EXPECT_OK(od_destroy_tile_map(od, map));
}

TEST(grids_convert_between_cells_and_points) {
    od_tile_grid grid = {
        .cell_size = {32, 16}, .orientation = OD_ORIENTATION_ISOMETRIC, .row_count = 4};
    od_dvec2 center;
    od_cell cell;
    EXPECT_OK(od_get_cell_center(&grid, (od_cell){2, 1}, &center));
    EXPECT(center.x == 80 && center.y == 32);
    EXPECT_OK(od_find_cell(&grid, center, &cell));
    EXPECT(cell.column == 2 && cell.row == 1);
}

TEST(a_loaded_map_exposes_its_data) {
    od_map map;
    od_map_info info;
    od_map_layer layer;
    od_map_object object;
    od_property property;
    od_tile tile;
    size_t things;
    const char *warnings;
    EXPECT_OK(od_load_map(od, "level.tmx", NULL, &map));
    EXPECT_OK(od_get_load_warnings(od, &warnings));
    EXPECT(strstr(warnings, "tile id 99") != NULL);
    EXPECT_OK(od_get_map_info(od, map, &info));
    EXPECT(info.size.width == 3 && info.grid.cell_size.height == 8 && info.bounds.max.x == 24);
    EXPECT(info.layer_count == 2 && info.background.r == 128);
    EXPECT_OK(od_get_map_layer(od, map, 0, &layer));
    EXPECT_OK(od_get_map_tile(od, map, 0, (od_cell){1, 0}, &tile));
    EXPECT(tile == (2 | OD_TILE_FLIP_X));
    EXPECT_RESULT(OD_ERROR_NOT_FOUND, od_find_map_layer(od, map, "sky", &things));
    EXPECT_OK(od_find_map_layer(od, map, "things", &things));
    EXPECT_RESULT(OD_ERROR_INVALID_ARGUMENT,
                  od_get_map_tile(od, map, things, (od_cell){0, 0}, &tile));
    EXPECT_OK(od_get_map_object(od, map, things, 0, &object));
    EXPECT(object.id == 7 && object.kind == OD_OBJECT_KIND_TILE && object.tile == 3 &&
           object.position.y == 16);
    EXPECT(!strcmp(object.name, "chest") && !strcmp(object.class_name, "pickup"));
    EXPECT_OK(od_get_map_object(od, map, things, 1, &object));

    EXPECT_OK(od_find_map_property(od, map, NULL, "title", &property));
    EXPECT(property.kind == OD_PROPERTY_KIND_STRING && !strcmp(property.string, "Cave"));
    EXPECT_OK(od_find_map_property(od, map, &(od_property_owner){.kind = OD_OWNER_KIND_LAYER},
                                   "is_wet", &property));
    EXPECT(property.kind == OD_PROPERTY_KIND_BOOL && property.integer == 1);
    EXPECT_OK(od_find_map_property(
        od, map, &(od_property_owner){.kind = OD_OWNER_KIND_OBJECT, .layer_index = things}, "gold",
        &property));
    EXPECT(property.integer == 25);
    EXPECT_OK(od_find_map_property(od, map,
                                   &(od_property_owner){.kind = OD_OWNER_KIND_TILE, .tile = tile},
                                   "friction", &property));
    EXPECT(property.number == 0.5);
    EXPECT_RESULT(OD_ERROR_NOT_FOUND, od_find_map_property(od, map, NULL, "gold", &property));

    // Returned pointers survive edits.
    EXPECT_OK(od_hide_map_objects(od, map, "pickup"));
    EXPECT_OK(od_set_map_tile(od, map, 0, (od_cell){0, 0}, 0));
    EXPECT(object.point_count == 3 && object.points[2].y == 6);
    EXPECT(!strcmp(layer.name, "ground") && !strcmp(layer.class_name, "solid") &&
           layer.kind == OD_LAYER_KIND_TILES);
}

TEST(a_loaded_map_draws_with_its_edits) {
    od_map map;
    od_map_layer ground;
    od_font font;
    EXPECT_OK(od_load_map(od, "level.tmx", NULL, &map));
    EXPECT_OK(od_load_font(od, FONT_PATH, NULL, &font));
    begin_frame();
    od_draw_map(od, map, 0);
    od_draw_map_text(od, map, 0, SIZE_MAX, font);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, RED);
    EXPECT_PIXEL(12, 4, GREEN);
    EXPECT_PIXEL(4, 12, BLUE);
    EXPECT_PIXEL(40, 4, 0x808080);
    EXPECT_PIXEL(8, 44, BLUE);

    begin_frame();
    od_push_sort(od);
    od_sort_map_layer(od, 1, map, 1, 0);
    od_set_sort_key(od, 0, 0);
    od_fill_view(od, OD_WHITE);
    od_draw_map_layers(od, map, 0, 1, 0);
    od_pop_scope(od);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, RED);
    EXPECT_PIXEL(4, 12, BLUE);
    EXPECT_PIXEL(40, 4, WHITE);

    EXPECT_OK(od_get_map_layer(od, map, 0, &ground));
    ground.style.opacity = 0.5f;
    EXPECT_OK(od_set_map_layer_style(od, map, 0, &ground.style));
    EXPECT_OK(od_set_map_tile(od, map, 0, (od_cell){2, 0}, 3));
    EXPECT_OK(od_hide_map_objects(od, map, "pickup"));
    begin_frame();
    od_draw_map_export(od, map, 0);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, 0x800000);
    EXPECT_PIXEL(20, 4, 0x000080);
    EXPECT_PIXEL(4, 12, BLACK);
    EXPECT_OK(od_destroy_map(od, map));
}

TEST(an_ldtk_project_loads_as_a_level_and_as_a_world) {
    od_map east;
    od_world world;
    od_bounds bounds;
    uint32_t value;
    EXPECT_OK(od_load_map(od, "project.ldtk", &(od_map_options){.level = "East"}, &east));
    EXPECT_OK(od_get_map_int_grid_value(od, east, 0, (od_cell){0, 0}, &value));
    EXPECT(value == 5);
    EXPECT_OK(od_open_world(od, "project.ldtk", NULL, &world));
    EXPECT_OK(od_get_world_bounds(od, world, &bounds));
    EXPECT(bounds.max.x == 24 && bounds.max.y == 8);
    EXPECT_OK(od_load_world_area(od, world, (od_bounds){{17, 0}, {20, 4}}));
    begin_frame();
    od_draw_world(od, world, 0);
    EXPECT_RENDERED(1);
    EXPECT_PIXEL(4, 4, BLACK);
    EXPECT_PIXEL(20, 4, GREEN);
    EXPECT_OK(od_destroy_world(od, world));
}
