// A Tiled map at night in an SDL window. The arrow keys move a slime that carries a light.
//
//     cmake -S examples/c/sdl -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
//     build/island examples/art

#include <array>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <stdexcept>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <onedraw.h>

namespace {

void check_result(od_result result) {
    if (result != OD_OK) throw std::runtime_error(od_get_last_error());
}

template <typename T>
T *check_sdl_pointer(T *pointer) {
    if (!pointer) throw std::runtime_error(SDL_GetError());
    return pointer;
}

// Owns a context and its renderer. The GL context must outlive it.
class Graphics {
public:
    Graphics() {
        check_result(od_create_context(nullptr, &context));
        const od_gl_loader loader = [](const char *name) {
            return reinterpret_cast<od_gl_function>(SDL_GL_GetProcAddress(name));
        };
        const od_result result = od_create_renderer(context, loader, &renderer);
        if (result != OD_OK) od_destroy_context(context);
        check_result(result);
    }
    Graphics(const Graphics &) = delete;
    Graphics &operator=(const Graphics &) = delete;
    ~Graphics() {
        od_destroy_renderer(context, renderer);
        od_destroy_context(context);
    }

    od_context context{};
    od_renderer renderer{};
};

class Island {
public:
    Island(od_context od, const char *art_directory) : od(od) {
        od_load_options options{};
        check_result(od_open_source(od, art_directory, &options.source));
        od_map_options map_options{};
        map_options.source = options.source;
        check_result(od_load_map(od, "island.tmx", &map_options, &map));
        check_result(od_find_map_layer(od, map, "trees", &tree_layer));

        od_image image;
        od_pixels pixels;
        od_grid grid{};
        grid.cell_size = {16, 16};
        std::array<od_sprite, 3> frames;
        check_result(od_load_image(od, "slime.png", &options, &image));
        check_result(od_get_image_pixels(od, image, &pixels));
        check_result(od_add_grid(od, &pixels, &grid, frames.data(), frames.size()));
        check_result(od_destroy_image(od, image));

        od_animation_desc animation{};
        animation.sprites = frames.data();
        animation.frame_count = frames.size();
        animation.frame_duration = 0.2;
        check_result(od_create_animation(od, &animation, &bounce));
    }

    void update(const Uint8 *keys, float seconds) {
        feet.x += 60 * seconds * (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
        feet.y += 60 * seconds * (keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
    }

    void draw(double time) const {
        od_light light{};
        light.position = {feet.x, feet.y - 8};
        light.radius = 80;
        light.color = OD_HEX(0xffc080);
        od_lighting lighting{};
        lighting.ambient = OD_HEX(0x404080);
        lighting.lights = &light;
        lighting.light_count = 1;

        od_animation_sample sample;
        check_result(od_sample_animation(od, bounce, time, &sample));
        od_draw_params slime{};
        slime.position = feet;
        slime.anchor = {0.5f, 1};

        od_push_lighting(od, &lighting);
        od_draw_map_layers(od, map, 0, tree_layer, time);
        od_push_sort(od);
        od_sort_map_layer(od, 0, map, tree_layer, time);
        od_set_sort_key(od, 0, feet.y);
        od_draw_sprite(od, sample.sprite, &slime);
        od_pop_scope(od);
        od_pop_scope(od);
        od_draw_rect_outline(od, {0, 0, 240, 160}, 2, OD_HEX(0xffd040));
    }

private:
    od_context od;
    od_map map{};
    size_t tree_layer = 0;
    od_animation bounce{};
    od_vec2 feet{104, 92};
};

void run_game(const char *art_directory) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    const std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window(
        check_sdl_pointer(SDL_CreateWindow("onedraw in SDL", SDL_WINDOWPOS_UNDEFINED,
                                           SDL_WINDOWPOS_UNDEFINED, 480, 320, SDL_WINDOW_OPENGL)),
        SDL_DestroyWindow);
    const std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> gl_context(
        check_sdl_pointer(SDL_GL_CreateContext(window.get())), SDL_GL_DeleteContext);
    const Graphics graphics;
    Island island(graphics.context, art_directory);

    for (Uint64 last_ticks = SDL_GetTicks64();; SDL_Delay(10)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return;
        }
        const Uint64 ticks = SDL_GetTicks64();
        island.update(SDL_GetKeyboardState(nullptr), (ticks - last_ticks) / 1000.0f);
        last_ticks = ticks;

        int width, height;
        SDL_GL_GetDrawableSize(window.get(), &width, &height);
        od_view view{};
        view.size = {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
        view.logical_size = {240, 160};
        view.fit = OD_FIT_COVER;
        od_begin_frame(graphics.context, &view);
        island.draw(ticks / 1000.0);

        od_stats stats;
        check_result(od_render(graphics.context, graphics.renderer, &stats));
        if (stats.rejected > 0) throw std::runtime_error(od_get_last_error());
        SDL_GL_SwapWindow(window.get());
    }
}

}  // namespace

int main(int argc, char **argv) {
    if (argc != 2) {
        std::cerr << "usage: " << argv[0] << " ART_DIRECTORY\n";
        return EXIT_FAILURE;
    }
    try {
        if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
        std::atexit(SDL_Quit);
        run_game(argv[1]);
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
