/* The host side of a CUDA file, turned into C++ that any compiler takes. */
#ifndef FRONTEND_HOST_REWRITE_H
#define FRONTEND_HOST_REWRITE_H

#include "frontend/frontend.h"

/* The stub of kernel N has a static variable with this name, followed by N. This is the stub's
 * slot. Its mangled names list the instances that the host compiler made of the kernel. It is an
 * array of 64-bit words: 0, and then for each parameter its size times 2^32 plus its alignment. */
#define HOST_SLOT_PREFIX "__ptxcc_slot_"

/* The table of device code that the result refers to, and that its assembly must be given. */
#define HOST_MODULE_SYMBOL "__ptxcc_this_module"

/* The result type of a __device__ lambda that has no trailing return type. The host side guesses
 * `int`, and is compiled again if the device side deduces another type. */
struct lambda_result {
    uint32_t number;
    const char *type;
    const char *mark; /* a symbol that the host's assembly has if its code asks for the type */
};

struct lambda_results ARRAY_OF(struct lambda_result);

struct host_rewrite_options {
    bool relocatable;
    bool refuses_device_calls; /* needs GCC, which lets a definition add the `error` attribute */
    bool always_registers;     /* there is device code, whether or not this text shows any */

    struct lambda_results corrections;

    /* Asked about the few names that may be the device library's. May be NULL. */
    struct intrinsic_overloads (*find_intrinsic)(void *context, const char *name);
    void *context;
};

struct host_rewrite {
    struct token_list *tokens;
    ARRAY(struct host_kernel) kernels; /* the definitions, by N */
    struct lambda_results guesses;
    bool registers_module; /* false for a file with no device code */
};

/* Writes the rewritten `text`, which is the preprocessor's and ends in two NULs after `size` bytes.
 * Every line keeps its number. Errors go to the diagnostics. */
struct host_rewrite host_rewrite(char *text, size_t size, struct host_rewrite_options options,
                                 struct source_set *sources, struct diagnostics *diagnostics,
                                 FILE *stream);

/* Whether the text launches a kernel of this name, or takes its address. */
bool host_rewrite_uses(const struct host_rewrite *rewrite, const struct host_kernel *kernel);

#endif
