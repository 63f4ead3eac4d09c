// Runs every registered test in a hidden GLFW window. The working directory has the files of
// ../data.

#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

od_context od;
od_renderer renderer;
od_sprite quadrants, red, green, blue, white;

static const od_color quadrant_colors[] = {
    {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
const od_pixels quadrant_pixels = {.rgba = quadrant_colors, .size = {2, 2}};

static struct {
    const char *name;
    void (*run)(void);
} tests[128];
static size_t test_count;
static int failure_count;
static uint8_t framebuffer[SIDE][SIDE][4];

void register_test(const char *name, void (*run)(void)) {
    if (test_count == COUNT(tests)) abort();
    tests[test_count].name = name;
    tests[test_count++].run = run;
}

void check_condition(bool condition, const char *text, const char *file, int line) {
    if (!condition) {
        printf("%s:%d: expected %s (last error: %s)\n", file, line, text, od_get_last_error());
        failure_count++;
    }
}

void check_result(od_result expected, od_result actual, const char *file, int line) {
    char text[64];
    snprintf(text, sizeof text, "result %d, found %d", expected, actual);
    check_condition(actual == expected, text, file, line);
}

unsigned get_pixel(int x, int y) {
    const uint8_t *rgba = framebuffer[SIDE - 1 - y][x];
    return (unsigned)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
}

void check_pixel(int x, int y, unsigned expected, const char *file, int line) {
    unsigned actual = get_pixel(x, y);
    bool is_close = true;
    for (int shift = 0; shift < 24; shift += 8) {
        is_close &= abs((int)(actual >> shift & 255) - (int)(expected >> shift & 255)) <= 2;
    }
    char text[64];
    snprintf(text, sizeof text, "%06x at %d,%d, found %06x", expected, x, y, actual);
    check_condition(is_close, text, file, line);
}

void check_rendered(uint32_t draw_calls, const char *file, int line) {
    od_stats stats = render_frame();
    check_condition(stats.draw_calls == draw_calls, "another number of draw calls", file, line);
    check_condition(stats.rejected == 0, "no failed draw", file, line);
}

void begin_frame(void) {
    EXPECT_OK(od_begin_frame(od, &(od_view){.size = {SIDE, SIDE}}));
}

od_stats render_frame(void) {
    od_stats stats = {0};
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    EXPECT_OK(od_render(od, renderer, &stats));
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, framebuffer);
    EXPECT(glGetError() == GL_NO_ERROR);
    return stats;
}

void *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0) abort();
    *size = (size_t)ftell(file);
    rewind(file);
    void *bytes = malloc(*size);
    if (fread(bytes, 1, *size, file) != *size) abort();
    fclose(file);
    return bytes;
}

static od_sprite add_square(od_color color) {
    od_color rgba[8 * 8];
    od_sprite sprite = {0};
    for (size_t index = 0; index < COUNT(rgba); index++) rgba[index] = color;
    EXPECT_OK(od_add_sprite(od, &(od_pixels){.rgba = rgba, .size = {8, 8}}, &sprite));
    return sprite;
}

static void run_test(void (*run)(void)) {
    EXPECT_OK(od_create_context(NULL, &od));
    EXPECT_OK(od_create_renderer(od, glfwGetProcAddress, &renderer));
    EXPECT_OK(od_add_sprite(od, &quadrant_pixels, &quadrants));
    red = add_square(OD_HEX(RED));
    green = add_square(OD_HEX(GREEN));
    blue = add_square(OD_HEX(BLUE));
    white = add_square(OD_WHITE);
    run();
    EXPECT_OK(od_destroy_renderer(od, renderer));
    EXPECT_OK(od_destroy_context(od));
}

// An argument selects the tests whose names contain it.
int main(int argc, char **argv) {
    if (!glfwInit()) return EXIT_FAILURE;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(SIDE, SIDE, "test", NULL, NULL);
    if (!window) return EXIT_FAILURE;
    glfwMakeContextCurrent(window);
    for (size_t index = 0; index < test_count; index++) {
        if (argc > 1 && !strstr(tests[index].name, argv[1])) continue;
        int previous_count = failure_count;
        run_test(tests[index].run);
        printf("%s: %s\n", failure_count == previous_count ? "ok" : "FAILED", tests[index].name);
        fflush(stdout);
    }
    glfwTerminate();
    return failure_count == 0 && test_count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
