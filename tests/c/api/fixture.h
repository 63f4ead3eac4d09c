// The fixture and the assertions of the C interface's tests.

#ifndef FIXTURE_H
#define FIXTURE_H

#include <math.h>
#include <string.h>

#include <GLFW/glfw3.h>
#include <onedraw.h>

enum { SIDE = 64 };
enum { BLACK = 0, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };

// Each test gets a new context, with a renderer and these sprites.
extern od_context od;
extern od_renderer renderer;
// 2 x 2: red and green above blue and white.
extern const od_pixels quadrant_pixels;
extern od_sprite quadrants;
// 8 x 8 each.
extern od_sprite red, green, blue, white;

// DejaVu Sans, in the working directory.
#define FONT_PATH "font.ttf"
#define FULL_BLOCK "\xe2\x96\x88"
#define COUNT(array) (sizeof(array) / sizeof *(array))

// Defines a test, and registers it before `main`.
#define TEST(name)                                                   \
    static void name(void);                                          \
    __attribute__((constructor)) static void register_##name(void) { \
        register_test(#name, name);                                  \
    }                                                                \
    static void name(void)

#define EXPECT(condition) check_condition(condition, #condition, __FILE__, __LINE__)
#define EXPECT_RESULT(expected, ...) check_result(expected, __VA_ARGS__, __FILE__, __LINE__)
#define EXPECT_OK(...) EXPECT_RESULT(OD_OK, __VA_ARGS__)
#define EXPECT_MESSAGE(text) EXPECT(strstr(od_get_last_error(), text) != NULL)
// Compares a pixel of the last rendered frame with 0xRRGGBB, within 2 in each channel.
#define EXPECT_PIXEL(x, y, rgb) check_pixel(x, y, rgb, __FILE__, __LINE__)
// Renders the frame, and expects that number of draw calls and no failed draw.
#define EXPECT_RENDERED(draw_calls) check_rendered(draw_calls, __FILE__, __LINE__)

void register_test(const char *name, void (*run)(void));
void check_condition(bool condition, const char *text, const char *file, int line);
void check_result(od_result expected, od_result actual, const char *file, int line);
void check_pixel(int x, int y, unsigned expected, const char *file, int line);
void check_rendered(uint32_t draw_calls, const char *file, int line);

// Opens a frame of SIDE x SIDE pixels.
void begin_frame(void);
// Clears to black, renders, and reads the pixels back.
od_stats render_frame(void);
unsigned get_pixel(int x, int y);
// The caller frees the result.
void *read_file(const char *path, size_t *size);

#endif
