// Replaces dlclose in each sanitised program. If Mesa were unloaded, LeakSanitizer would report the
// blocks that only its globals point to.
int dlclose(void *module) {
    (void)module;
    return 0;
}
