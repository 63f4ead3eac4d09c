// A HUD over a GLFW program's own drawing.
//
//     cc examples/c/glfw/hud.c -o hud $(pkg-config --cflags --libs onedraw glfw3 gl)
//     ./hud examples/art/slime.png FONT.ttf

#include <stdio.h>
#include <stdlib.h>

#include <GLFW/glfw3.h>
#include <onedraw.h>

static void check_result(od_result result) {
    if (result != OD_OK) {
        fprintf(stderr, "%s\n", od_get_last_error());
        exit(EXIT_FAILURE);
    }
}

static void print_glfw_error(int code, const char *message) {
    fprintf(stderr, "GLFW error %#x: %s\n", (unsigned)code, message);
}

// The program's own drawing. It sets the scissor box once, and relies on it in every frame.
static void draw_world(void) {
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0.4f, 0.6f, 1.0f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glClearColor(0.2f, 0.6f, 0.2f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s IMAGE FONT\n", argv[0]);
        return EXIT_FAILURE;
    }
    glfwSetErrorCallback(print_glfw_error);
    if (!glfwInit()) {
        return EXIT_FAILURE;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(480, 320, "onedraw in GLFW", NULL, NULL);
    if (!window) {
        return EXIT_FAILURE;
    }
    glfwMakeContextCurrent(window);
    glScissor(0, 0, 16384, 80);

    od_context od;
    od_renderer renderer;
    od_sprite lives;
    od_font font;
    check_result(od_create_context(NULL, &od));
    check_result(od_create_renderer(od, glfwGetProcAddress, &renderer));
    check_result(od_load_sprite(od, argv[1], NULL, &lives));
    check_result(od_load_font(od, argv[2], NULL, &font));

    while (!glfwWindowShouldClose(window)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        draw_world();

        od_begin_frame(od, &(od_view){.size = {width, height}});
        od_draw_rounded_rect(od, (od_rect){8, 8, 280, 72}, 8, OD_RGBA(0, 0, 0, 153));
        od_draw_sprite(od, lives, &(od_draw_params){.position = {16, 12}, .scale = {2, 2}});
        od_draw_rect(od, (od_rect){16, 56, 200, 12}, OD_HEX(0xe04040));
        od_draw_text(od, font, "HI 1200", &(od_text_style){.position = {128, 12}, .size = 32});
        check_result(od_render(od, renderer, NULL));

        glfwSwapBuffers(window);
        glfwWaitEventsTimeout(1.0 / 60);
    }

    check_result(od_destroy_renderer(od, renderer));
    check_result(od_destroy_context(od));
    glfwTerminate();
    return EXIT_SUCCESS;
}
