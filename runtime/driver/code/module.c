/* Modules and the linker. A module is one of the executor's programs. The executor links as it
 * loads, so a link only gathers texts, checks that they fit together, and packs them up. */
#include "runtime/driver/code/code.h"
#include "runtime/driver/graphs/graph.h"
#include "support/source.h"

#include <string.h>

struct CUlinkState_st {
    struct driver_object object;
    struct text_list inputs;
    struct error_log log;
};

/* The options that tune a GPU's compiler are accepted, and mean nothing here. */
CUresult read_jit_options(unsigned count, const CUjit_option *options, void **values,
                          struct error_log *log)
{
    if (count && (!options || !values))
        return CUDA_ERROR_INVALID_VALUE;
    for (unsigned i = 0; i < count; i++) {
        if (options[i] == CU_JIT_ERROR_LOG_BUFFER) {
            log->buffer = values[i];
        } else if (options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES) {
            log->room = (unsigned)(uintptr_t)values[i];
            log->size_used = &values[i];
        } else if (options[i] == CU_JIT_INFO_LOG_BUFFER && values[i]) {
            *(char *)values[i] = '\0';
        } else if (options[i] == CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES ||
                   options[i] == CU_JIT_WALL_TIME) {
            values[i] = 0;
        }
    }
    return CUDA_SUCCESS;
}

struct linking {
    const struct text_list *list;
    const struct program *first;
    FILE *log;
    struct program **program;
    enum executor_status status;
};

static void link_texts(void *argument)
{
    struct linking *job = argument;
    const struct ptx_text *texts = job->list->texts.items;
    size_t count = job->list->texts.count;
    job->status = job->first ? program_link_again(job->first, texts, count, job->log, job->program)
                             : program_link(driver.device, texts, count, job->log, job->program);
}

CUresult link_program(const struct text_list *list, const struct program *first,
                      const struct error_log *log, struct program **program)
{
    bool has_buffer = log->buffer && log->room;
    FILE *stream = has_buffer ? fmemopen(log->buffer, log->room, "w+") : stderr;
    if (!stream)
        return CUDA_ERROR_OUT_OF_MEMORY;
    struct text_list all = {0};
    ARRAY_FOR_EACH(text, &list->texts)
        ARRAY_PUSH(&all.arena, &all.texts, *text);
    if (conditional_is_set_by(list->texts.items, list->texts.count))
        ARRAY_PUSH(&all.arena, &all.texts, conditional_setter);
    struct linking job = {&all, first, stream, .program = program};
    isolate_call(link_texts, &job);
    arena_release(&all.arena);
    if (has_buffer) {
        fclose(stream);
        log->buffer[log->room - 1] = '\0';
        *log->size_used = (void *)strlen(log->buffer);
    }
    return (CUresult)job.status;
}

static CUresult unpack_file(struct text_list *list, const char *path)
{
    size_t size;
    const char *image = path ? source_read(&list->arena, path, &size) : NULL;
    if (!image)
        return path ? CUDA_ERROR_FILE_NOT_FOUND : CUDA_ERROR_INVALID_VALUE;
    return image_unpack(list, image, size, arena_string(&list->arena, path));
}

/* ---- Modules ---- */

CUmodule module_create(struct program *program)
{
    CUmodule module = object_create(OBJECT_MODULE, sizeof *module, context_current());
    module->program = program;
    return module;
}

static CUresult load_module(CUmodule *module, const struct text_list *list,
                            const struct error_log *log)
{
    struct program *program;
    CUresult error = require(module) ?: link_program(list, NULL, log, &program);
    return error ?: ANSWER(module, module_create(program));
}

void module_destroy(CUmodule module)
{
    ARRAY_FOR_EACH(function, &module->functions)
        object_retire(&(*function)->object);
    if (!module->borrows_program)
        program_destroy(module->program);
    arena_release(&module->arena);
    object_retire(&module->object);
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                            CUjit_option *options, void **values)
{
    HOLD_DRIVER_LOCK;
    struct text_list list = {0};
    struct error_log log = {0};
    CUresult error = check_context() ?: require(image) ?: read_jit_options(count, options, values, &log);
    error = error ?: image_unpack(&list, image, IMAGE_SIZE_UNKNOWN, NULL);
    error = error ?: load_module(module, &list, &log);
    arena_release(&list.arena);
    return error;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image)
{
    return cuModuleLoadDataEx(module, image, 0, NULL, NULL);
}

CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image)
{
    return cuModuleLoadData(module, image);
}

CUresult cuModuleLoad(CUmodule *module, const char *path)
{
    HOLD_DRIVER_LOCK;
    struct text_list list = {0};
    CUresult error = check_context() ?: unpack_file(&list, path);
    error = error ?: load_module(module, &list, &(struct error_log){0});
    arena_release(&list.arena);
    return error;
}

CUresult module_unload(CUmodule module)
{
    uint64_t serial = module->object.serial;
    CUresult error = context_finish(module->object.owner);
    if (object_survives(module, serial))
        module_destroy(module);
    return error;
}

CUresult cuModuleUnload(CUmodule module)
{
    HOLD_DRIVER_LOCK;
    return check_handle(module, OBJECT_MODULE) ?: require_else(!module->is_of_library, CUDA_ERROR_NOT_PERMITTED) ?: module_unload(module);
}

CUfunction module_function(CUmodule module, const struct kernel *kernel)
{
    void **known = table_slot_string(&module->arena, &module->functions_by_name, kernel->name);
    if (!*known) {
        driver_watch_for_exit();
        CUfunction made = *known = object_create(OBJECT_FUNCTION, sizeof *made, NULL);
        function_initialise(made, kernel);
        made->module = module;
        ARRAY_PUSH(&module->arena, &module->functions, made);
    }
    return *known;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_handle(module, OBJECT_MODULE) ?: require(function && name);
    const struct kernel *kernel = error ? NULL : program_find_kernel(module->program, name);
    if (!kernel)
        return error ?: CUDA_ERROR_NOT_FOUND;
    return ANSWER(function, module_function(module, kernel));
}

CUresult cuModuleGetFunctionCount(unsigned *count, CUmodule module)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_handle(module, OBJECT_MODULE) ?: ANSWER(count, 0);
    while (!error && program_kernel(module->program, *count))
        ++*count;
    return error;
}

CUresult cuModuleEnumerateFunctions(CUfunction *functions, unsigned count, CUmodule module)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_handle(module, OBJECT_MODULE) ?: require(functions);
    for (unsigned i = 0; !error && i < count && program_kernel(module->program, i); i++)
        functions[i] = module_function(module, program_kernel(module->program, i));
    return error;
}

/* Loading a module gives all its variables memory, and reports what does not link. */
CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode *mode)
{
    HOLD_DRIVER_LOCK;
    return check_driver() ?: ANSWER(mode, CU_MODULE_EAGER_LOADING);
}

CUresult describe_variable(const struct program_variable *variable, CUdeviceptr *address,
                           size_t *size)
{
    if (!variable)
        return CUDA_ERROR_NOT_FOUND;
    if (address)
        *address = variable->address;
    if (size)
        *size = variable->size;
    return CUDA_SUCCESS;
}

CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *size, CUmodule module, const char *name)
{
    HOLD_DRIVER_LOCK;
    return check_handle(module, OBJECT_MODULE) ?: require(name && (address || size)) ?: describe_variable(program_find_variable(module->program, name), address, size);
}

/* ---- The linker ---- */

CUresult cuLinkCreate(unsigned count, CUjit_option *options, void **values, CUlinkState *link)
{
    HOLD_DRIVER_LOCK;
    struct error_log log = {0};
    CUresult error = check_context() ?: require(link) ?: read_jit_options(count, options, values, &log);
    if (error)
        return error;
    *link = object_create(OBJECT_LINK, sizeof **link, NULL);
    (*link)->log = log;
    return CUDA_SUCCESS;
}

/* The executor has its own. */
static bool is_device_runtime(CUjitInputType type, const char *name)
{
    return type == CU_JIT_INPUT_LIBRARY && name && strstr(name, "cudadevrt");
}

static CUresult check_input(CUlinkState link, CUjitInputType type, unsigned count,
                            const CUjit_option *options, void **values)
{
    CUresult error = check_handle(link, OBJECT_LINK) ?: require(type <= CU_JIT_INPUT_LIBRARY);
    if (!error && (type == CU_JIT_INPUT_OBJECT || type == CU_JIT_INPUT_LIBRARY)) {
        driver_complain("the executor links PTX and fat binaries, not objects or libraries");
        return CUDA_ERROR_NOT_SUPPORTED;
    }
    return error ?: read_jit_options(count, options, values, &(struct error_log){0});
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void *data, size_t size,
                       const char *name, unsigned count, CUjit_option *options, void **values)
{
    HOLD_DRIVER_LOCK;
    if (is_device_runtime(type, name))
        return check_handle(link, OBJECT_LINK);
    CUresult error = check_input(link, type, count, options, values) ?: require(data && size);
    if (error)
        return error;
    struct arena *arena = &link->inputs.arena;
    name = name && *name ? arena_string(arena, name)
                         : arena_format(arena, "<input %u>", link->inputs.texts.count + 1);
    return image_unpack(&link->inputs, arena_copy(arena, data, size), size, name);
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType type, const char *path, unsigned count,
                       CUjit_option *options, void **values)
{
    HOLD_DRIVER_LOCK;
    if (is_device_runtime(type, path))
        return check_handle(link, OBJECT_LINK);
    return check_input(link, type, count, options, values) ?: unpack_file(&link->inputs, path);
}

CUresult cuLinkComplete(CUlinkState link, void **image, size_t *size)
{
    HOLD_DRIVER_LOCK;
    struct program *trial;
    CUresult error = check_handle(link, OBJECT_LINK) ?: require(image && link->inputs.texts.count);
    error = error ?: link_program(&link->inputs, NULL, &link->log, &trial);
    if (error)
        return error;
    program_destroy(trial);
    size_t unwanted;
    return ANSWER(image, image_pack(&link->inputs, size ?: &unwanted));
}

CUresult cuLinkDestroy(CUlinkState link)
{
    HOLD_DRIVER_LOCK;
    if (!object_is(link, OBJECT_LINK))
        return CUDA_ERROR_INVALID_HANDLE;
    arena_release(&link->inputs.arena);
    object_retire(&link->object);
    return CUDA_SUCCESS;
}
