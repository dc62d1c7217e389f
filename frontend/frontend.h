/* The front end as the compiler's driver sees it: preprocessed device-side text in, IR out.
 *
 *     frontend_open             scan and index; parses nothing, and returns NULL after an error
 *     frontend_check            parse and check all device code that is not a template
 *     frontend_request_kernel   once for each kernel that the host compiler made a stub for
 *     frontend_lower            build the IR of everything that the kernels reach
 *
 * Errors go to the diagnostics; after one, the later steps must be skipped.
 */
#ifndef FRONTEND_FRONTEND_H
#define FRONTEND_FRONTEND_H

#include "support/diagnostics.h"

struct frontend;
struct ir_module;

/* The first and the last stand for earlier and later ones too. */
enum standard { STANDARD_CXX14, STANDARD_CXX17, STANDARD_CXX20 };

struct frontend_options {
    bool relocatable; /* -rdc: device symbols are visible to, and may come from, other files */
    bool relaxed_constexpr; /* device code may call constexpr host functions */
    enum standard standard; /* it matters where valid code means one thing in each */
};

/* Names a kernel's definition in a way that both preprocessor passes agree on. */
struct kernel_origin {
    const char *path; /* where its `__global__` stands, as the line markers have it */
    uint32_t line;
    uint32_t ordinal; /* how many other `__global__`s come before it on that line */
};

/* `text` must end in two NULs, after `size` bytes, and outlive the front end. Everything is
 * allocated in the arena of `sources`. */
struct frontend *frontend_open(char *text, size_t size, struct source_set *sources,
                               struct diagnostics *diagnostics, struct frontend_options options);

void frontend_check(struct frontend *frontend);

/* Whether device code names something from the C and C++ headers that nvcc includes unasked and
 * our implicit header leaves out, for speed. If so, preprocess again with them, and open that. */
bool frontend_needs_standard_headers(struct frontend *frontend);

/* Whether only the host compiler can tell which kernels there are. */
bool frontend_has_kernel_templates(const struct frontend *frontend);

/* Sees to it that the kernel defined at `origin` is in the module under the name `symbol`, which is
 * g++'s. A template is instantiated with the arguments that the symbol spells. */
void frontend_request_kernel(struct frontend *frontend, const char *symbol,
                             struct kernel_origin origin);

/* The same for a device variable, if `symbol` names an instance of a template of one. */
void frontend_request_variable(struct frontend *frontend, const char *symbol);

/* Variables get g++'s names for their host shadows. */
struct ir_module *frontend_lower(struct frontend *frontend);

void frontend_print_tokens(const struct frontend *frontend, FILE *stream);
void frontend_print_ast(const struct frontend *frontend, FILE *stream);

#endif
