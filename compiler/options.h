/* What a compilation is asked to do. */
#ifndef COMPILER_OPTIONS_H
#define COMPILER_OPTIONS_H

#include "backend/backend.h"
#include "frontend/frontend.h"
#include "frontend/preprocess/preprocess.h"
#include "middle/pipeline.h"

/* The release of nvcc and NVRTC whose options and macros we have. */
enum { NVCC_MAJOR = 13, NVCC_MINOR = 0, NVCC_BUILD = 88 };

/* The header that every CUDA source includes first. */
#define IMPLICIT_HEADER "cuda_runtime.h"

/* What the system's headers expect of the host compiler that they belong to. Its search path is
 * among the input's folders. */
struct host_environment {
    const char *macros;   /* a #define for each that it predefines */
    const char *features; /* lines such as `__has_attribute cold 1`, each after a newline */
};

struct compile_options {
    struct frontend_options language;
    struct pipeline_options passes;
    struct backend_options code;
    bool is_debug, has_extended_lambdas; /* these only define macros */

    bool hides_preprocessor_warnings; /* where a host compiler gives them already */

    /* The folder of our headers. It is searched as the first of kind FOLDER_SYSTEM. */
    const char *include_folder;

    /* NULL for a freestanding compilation. The macros then come from predefined.h in the folder
     * ptxcc/freestanding of our headers, and that folder is searched last. */
    const struct host_environment *host;
};

/* nvcc's defaults: C++17, optimised, for sm_75. */
struct compile_options compile_default_options(const char *include_folder);

/* The macros by which programs recognise nvcc and its options (CUDA Compiler Driver NVCC, "NVCC
 * Identification Macro"). Each level has those before it too. */
enum macro_level { MACROS_OF_ANY_SOURCE, MACROS_OF_CUDA_SOURCE, MACROS_OF_DEVICE_SIDE };
struct macro_options compile_macros(struct arena *arena, const struct compile_options *options,
                                    enum macro_level level);

#endif
