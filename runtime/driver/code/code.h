/* Device code in the driver: images, modules, libraries, functions and launches. */
#ifndef RUNTIME_DRIVER_CODE_CODE_H
#define RUNTIME_DRIVER_CODE_CODE_H

#include "runtime/driver/work/work.h"
#include "support/table.h"

/* ---- image.c ---- */

/* PTX texts that will be linked together. They point into their images, or into the arena. */
struct text_list {
    struct arena arena;
    ARRAY(struct ptx_text) texts;
};

/* The size of an image that must itself show where it ends. */
#define IMAGE_SIZE_UNKNOWN ((size_t)PTRDIFF_MAX)

/* Adds the PTX that the image holds. `name` is for messages, and may be NULL. */
CUresult image_unpack(struct text_list *list, const void *image, size_t size, const char *name);

/* Makes one image of all the texts, in the list's arena. */
void *image_pack(struct text_list *list, size_t *size);

/* ---- module.c ---- */

/* Where the caller's options ask for errors to go. Without a buffer they go to standard error. */
struct error_log {
    char *buffer;
    size_t room;
    void **size_used;
};

CUresult read_jit_options(unsigned count, const CUjit_option *options, void **values,
                          struct error_log *log);

/* `first` is NULL, or a program of the same texts whose managed variables this one is to use. */
CUresult link_program(const struct text_list *list, const struct program *first,
                      const struct error_log *log, struct program **program);

/* The answer of cuModuleGetGlobal, for a variable that may be NULL. */
CUresult describe_variable(const struct program_variable *variable, CUdeviceptr *address,
                           size_t *size);

struct CUmod_st {
    struct driver_object object;
    struct program *program;
    bool is_of_library,
        borrows_program; /* a library unloads its modules, and keeps its first program */
    struct arena arena;
    struct table functions_by_name;
    ARRAY(CUfunction) functions;
};

struct CUfunc_st {
    struct driver_object object;
    const struct kernel *kernel;
    CUmodule module;
    int max_dynamic_shared_size, preferred_carveout;
    unsigned own_attributes; /* a bit for each that cuFuncSetAttribute has set */
};

/* In the current context. */
CUmodule module_create(struct program *program);
void module_destroy(CUmodule module);

/* Waits for its context's work first. */
CUresult module_unload(CUmodule module);

/* The one function of the module for one of its program's kernels. */
CUfunction module_function(CUmodule module, const struct kernel *kernel);

/* ---- function.c ---- */

void function_initialise(CUfunction function, const struct kernel *kernel);
CUresult function_get_attribute(int *value, CUfunction_attribute which, CUfunction function);
CUresult function_set_attribute(CUfunction function, CUfunction_attribute which, int value);
CUresult function_get_parameter(CUfunction function, size_t index, size_t *offset, size_t *size);

/* ---- libraries.c and kernels.c ---- */

struct instance {
    CUmodule module;
    uint64_t serial; /* the module ends with its context */
};

struct CUlib_st {
    struct driver_object object;
    struct text_list source;
    struct program *first;
    ARRAY(struct instance) instances;
    ARRAY(CUkernel) kernels;
};

struct CUkern_st {
    struct driver_object object;
    CUlibrary library;
    size_t index;             /* among its program's kernels */
    struct CUfunc_st pattern; /* the attributes of its function in every context */
};

CUresult check_library(CUlibrary library);

/* In the current context. */
CUresult library_module(CUlibrary library, CUmodule *module);

void kernels_create(CUlibrary library);

/* Checks a handle, which may be a library's kernel, and replaces that by its function in the
 * current context. */
CUresult function_find(CUfunction *function);

/* ---- launch.c ---- */

CUresult launch_check(CUfunction function, const struct launch *launch);

/* Refuses an attribute that asks for what the executor lacks. */
CUresult launch_check_feature(CUlaunchAttributeID which, const CUlaunchAttributeValue *value);

/* Checks a launch, and explains on standard error if it is refused. The operation's payload is
 * valid until the lock is released, or the next launch is described. */
CUresult launch_describe(const CUDA_KERNEL_NODE_PARAMS *request, bool is_cooperative,
                         struct stream_operation *operation);

#endif
