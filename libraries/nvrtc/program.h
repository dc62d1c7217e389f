/* NVRTC, over the compiler's one call.
 *
 *     nvrtc.c     the API, and the life of a program
 *     options.c   reads the options
 *     request.c   turns them into a request for the compiler
 *     build.c     one compilation, and its log, cubin and timings
 *
 * Nothing here ends the process when memory runs out, so arenas are used only under arena_try.
 */
#ifndef LIBRARIES_NVRTC_PROGRAM_H
#define LIBRARIES_NVRTC_PROGRAM_H

#include "compiler/compile.h"
#include "libraries/nvrtc/options.h"
#include "runtime/include/nvrtc.h"
#include "support/text.h"

/* What one compilation leaves. Texts that it has not made are zeroed. */
struct rtc_results {
    nvrtcResult status, pch_status;
    struct text log, ptx, cubin;
    const char **lowered_names; /* one for each expression, if it succeeded */
    struct arena arena;
};

/* Compiles the source, the headers and the expressions of `input`; the rest of that is empty. */
struct rtc_results rtc_build(const struct preprocess_input *input, int option_count,
                             const char *const *options);

/* Returns false, after an error, if our headers are not beside the library. */
bool rtc_make_request(struct compile_request *request, const struct preprocess_input *input,
                      const struct rtc_options *options, struct arena *arena,
                      struct diagnostics *diagnostics);

#endif
