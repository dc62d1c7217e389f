/* usage: nvrtc LIBRARY TEXT
 *
 * Compiles the text to PTX with NVIDIA's NVRTC, to be timed. */
#include <dlfcn.h>
#include <stdlib.h>

typedef int create_function(void **program, const char *text, const char *name, int header_count,
                            const char *const *headers, const char *const *header_names);
typedef int compile_function(void *program, int option_count, const char *const *options);

int main(int argc, char **argv)
{
    void *library = argc == 3 ? dlopen(argv[1], RTLD_LAZY) : NULL, *program;
    if (!library)
        return EXIT_FAILURE;
    create_function *create = (create_function *)dlsym(library, "nvrtcCreateProgram");
    compile_function *compile = (compile_function *)dlsym(library, "nvrtcCompileProgram");
    const char *option = "-arch=compute_90";
    return create(&program, argv[2], "kernel.cu", 0, NULL, NULL) || compile(program, 1, &option);
}
