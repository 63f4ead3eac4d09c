// Runs a host, waits until its window shows the expected pixels, closes it, and checks its exit
// status.
//
// usage: check_window X,Y=RRGGBB... -- PROGRAM ARGUMENT...

#define _POSIX_C_SOURCE 200809L

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <X11/Xlib.h>
#include <X11/Xutil.h>

enum { TIMEOUT_SECONDS = 60, CHANNEL_TOLERANCE = 2 };

static char last_mismatch[128] = "no window appeared";

// A window may be destroyed between two requests. The next poll lists the windows again.
static int ignore_x_error(Display *display, XErrorEvent *error) {
    (void)display, (void)error;
    return 0;
}

static bool has_pixel(Display *display, Window window, const char *expectation) {
    int x, y;
    unsigned expected;
    if (sscanf(expectation, "%d,%d=%x", &x, &y, &expected) != 3) {
        snprintf(last_mismatch, sizeof last_mismatch, "invalid argument %s", expectation);
        return false;
    }
    XImage *image = XGetImage(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
    if (!image) return false;
    unsigned actual = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    for (int shift = 0; shift < 24; shift += 8) {
        if (abs((int)(actual >> shift & 255) - (int)(expected >> shift & 255)) >
            CHANNEL_TOLERANCE) {
            snprintf(last_mismatch, sizeof last_mismatch, "expected %s, found %06x", expectation,
                     actual);
            return false;
        }
    }
    return true;
}

// Returns a top-level window that has all `count` expected pixels, or None.
static Window find_matching_window(Display *display, char **expectations, int count) {
    Window root, parent, *windows, found = None;
    unsigned window_count;
    if (!XQueryTree(display, DefaultRootWindow(display), &root, &parent, &windows, &window_count)) {
        return None;
    }
    for (unsigned index = 0; index < window_count; index++) {
        int match_count = 0;
        while (match_count < count &&
               has_pixel(display, windows[index], expectations[match_count])) {
            match_count++;
        }
        if (match_count == count) found = windows[index];
    }
    XFree(windows);
    return found;
}

static void close_window(Display *display, Window window) {
    XEvent event = {.xclient = {
                        .type = ClientMessage,
                        .window = window,
                        .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                        .format = 32,
                        .data.l = {XInternAtom(display, "WM_DELETE_WINDOW", False), CurrentTime},
                    }};
    XSendEvent(display, window, False, NoEventMask, &event);
    XFlush(display);
}

int main(int argc, char **argv) {
    int separator = 1;
    while (separator < argc && strcmp(argv[separator], "--") != 0) separator++;
    Display *display = XOpenDisplay(NULL);
    if (separator == 1 || separator + 1 >= argc || !display) {
        fprintf(stderr, "usage, with a display: %s X,Y=RRGGBB... -- PROGRAM ARGUMENT...\n",
                argv[0]);
        return EXIT_FAILURE;
    }
    XSetErrorHandler(ignore_x_error);
    char **command = argv + separator + 1;
    pid_t host = fork();
    if (host == 0) execv(command[0], command);
    if (host <= 0) {
        perror(command[0]);
        return EXIT_FAILURE;
    }

    Window window = None;
    int status;
    for (time_t deadline = time(NULL) + TIMEOUT_SECONDS; waitpid(host, &status, WNOHANG) == 0;) {
        if (time(NULL) > deadline) {
            kill(host, SIGKILL);
        } else if (window == None &&
                   (window = find_matching_window(display, argv + 1, separator - 1))) {
            close_window(display, window);
        }
        nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    }
    XCloseDisplay(display);
    if (window == None || status != 0) {
        fprintf(stderr, "%s: wait status %d: %s\n", command[0], status,
                window == None ? last_mismatch : "it failed after its window was closed");
        return EXIT_FAILURE;
    }
    printf("ok: %s\n", command[0]);
    return EXIT_SUCCESS;
}
