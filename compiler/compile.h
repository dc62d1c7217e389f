/* The compiler as one call: source, headers and options in; PTX, a log and lowered names out.
 *
 * It starts no process, never exits and keeps nothing between calls. Any number of threads may call
 * it at once, whatever their locale, rounding mode and stack size.
 */
#ifndef COMPILER_COMPILE_H
#define COMPILER_COMPILE_H

#include "compiler/options.h"

struct compile_request {
    struct preprocess_input input; /* its expressions are name expressions, such as `&k<int>` */
    struct compile_options options;
    const char *program; /* opens a message that has no place in the source */
    bool hides_warnings, warnings_are_errors;
};

enum compile_status { COMPILE_SUCCEEDED, COMPILE_FAILED, COMPILE_OUT_OF_MEMORY };

/* All texts end in a NUL. */
struct compile_result {
    enum compile_status status;
    const char *log;                  /* errors and warnings; never NULL */
    const char *ptx;                  /* NULL unless it succeeded */
    const char *const *lowered_names; /* likewise: the PTX's name for each name expression */
    struct arena arena;               /* holds them */
};

struct compile_result compile(const struct compile_request *request);
void compile_result_release(struct compile_result *result);

#endif
