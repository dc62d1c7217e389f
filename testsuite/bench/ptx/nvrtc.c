/* usage: nvrtc RUNS TEXT LIBRARY...
 *
 * Compiles the text to PTX with each of these NVRTC libraries in turn, so many times over. Prints
 * each one's best time in milliseconds, or - if it does not work. */
#include <dlfcn.h>
#include <nvrtc.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

#define CALL(name, ...) ((__typeof__(name) *)dlsym(library, #name))(__VA_ARGS__)

enum { FIRST_LIBRARY = 3, MOST_LIBRARIES = 4 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* NVIDIA's would otherwise find the result in the driver's cache. */
static bool compile(void *library, const char *text)
{
    const char *const options[] = {"-arch=compute_90", "--no-cache"};
    nvrtcProgram program;
    return library && !CALL(nvrtcCreateProgram, &program, text, "kernel.cu", 0, NULL, NULL) &&
           !(CALL(nvrtcCompileProgram, program, 2, options) | CALL(nvrtcDestroyProgram, &program));
}

int main(int argc, char **argv)
{
    int count = argc - FIRST_LIBRARY;
    if (count < 1 || count > MOST_LIBRARIES)
        return EXIT_FAILURE;
    double best[MOST_LIBRARIES] = {0};
    bool works = false;
    for (long runs = strtol(argv[1], NULL, 10); runs > 0; runs--) {
        for (int i = 0; i < count; i++) {
            void *library = dlopen(argv[FIRST_LIBRARY + i], RTLD_LAZY);
            double start = now();
            works = compile(library, argv[2]);
            double elapsed = now() - start;
            if (works && (best[i] == 0 || elapsed < best[i]))
                best[i] = elapsed;
        }
    }
    for (int i = 0; i < count; i++)
        printf(best[i] > 0 ? " %.2f" : " -", best[i]);
    return works ? EXIT_SUCCESS : EXIT_FAILURE;
}
