/* Libraries: device code that belongs to no context. Each context that asks gets a module with
 * variables of its own, but the managed ones are one object for all (PTX ISA, "Variable and
 * Function Attribute Directive: .attribute").
 *
 * They live in the library's first program, which is also that of its first module. */
#include "runtime/driver/code/code.h"
#include "support/source.h"

CUresult check_library(CUlibrary library)
{
    return check_driver()
               ?: require_else(object_is(library, OBJECT_LIBRARY), CUDA_ERROR_INVALID_HANDLE);
}

static void library_destroy(CUlibrary library)
{
    ARRAY_FOR_EACH(kernel, &library->kernels)
        object_retire(&(*kernel)->object);
    if (library->first)
        program_destroy(library->first);
    arena_release(&library->source.arena);
    object_retire(&library->object);
}

/* These options are hints, which a driver may ignore. */
CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *options,
                           void **values, unsigned count, CUlibraryOption *hints,
                           void **hint_values, unsigned hint_count)
{
    HOLD_DRIVER_LOCK;
    struct error_log log = {0};
    CUresult error = check_driver() ?: require(library && image && (!hint_count || (hints && hint_values))) ?: read_jit_options(count, options, values, &log);
    if (error)
        return error;

    CUlibrary made = object_create(OBJECT_LIBRARY, sizeof *made, NULL);
    struct text_list *source = &made->source;
    error = image_unpack(source, image, IMAGE_SIZE_UNKNOWN, NULL)
                ?: link_program(source, NULL, &log, &made->first);
    if (error) {
        library_destroy(made);
        return error;
    }
    ARRAY_FOR_EACH(text, &source->texts) { /* the image is the caller's again */
        text->name = text->name ? arena_string(&source->arena, text->name) : NULL;
        text->text = arena_substring(&source->arena, text->text, text->size);
    }
    kernels_create(made);
    return ANSWER(library, made);
}

CUresult cuLibraryLoadFromFile(CUlibrary *library, const char *path, CUjit_option *options,
                               void **values, unsigned count, CUlibraryOption *hints,
                               void **hint_values, unsigned hint_count)
{
    struct arena arena = {0};
    const char *image = path ? source_read(&arena, path, NULL) : NULL;
    CUresult error = require(path) ?: require_else(image, CUDA_ERROR_FILE_NOT_FOUND);
    error = error
                ?: cuLibraryLoadData(library, image, options, values, count, hints, hint_values,
                                     hint_count);
    arena_release(&arena);
    return error;
}

CUresult cuLibraryUnload(CUlibrary library)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_library(library);
    if (error)
        return error;
    ARRAY_FOR_EACH(instance, &library->instances) {
        if (object_survives(instance->module, instance->serial))
            module_unload(instance->module); /* a fault stays with its context */
    }
    library_destroy(library);
    return CUDA_SUCCESS;
}

CUresult library_module(CUlibrary library, CUmodule *module)
{
    CUresult error = check_handle(library, OBJECT_LIBRARY) ?: require(module);
    if (error)
        return error;
    struct instance *vacant = NULL;
    ARRAY_FOR_EACH(instance, &library->instances) {
        if (!object_survives(instance->module, instance->serial))
            vacant = instance;
        else if (instance->module->object.owner == context_current())
            return ANSWER(module, instance->module);
    }

    struct program *program = library->first;
    if (library->instances.count > 0)
        error = link_program(&library->source, library->first, &(struct error_log){0}, &program);
    if (error)
        return error;
    *module = module_create(program);
    (*module)->is_of_library = true;
    (*module)->borrows_program = program == library->first;
    struct instance made = {*module, (*module)->object.serial};
    if (vacant)
        *vacant = made;
    else
        ARRAY_PUSH(&library->source.arena, &library->instances, made);
    return CUDA_SUCCESS;
}

CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library)
{
    HOLD_DRIVER_LOCK;
    return library_module(library, module);
}

CUresult cuLibraryGetGlobal(CUdeviceptr *address, size_t *size, CUlibrary library, const char *name)
{
    CUmodule module;
    return cuLibraryGetModule(&module, library) ?: cuModuleGetGlobal(address, size, module, name);
}

CUresult cuLibraryGetManaged(CUdeviceptr *address, size_t *size, CUlibrary library,
                             const char *name)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_library(library) ?: require(name && (address || size));
    const struct program_variable *variable =
        error ? NULL : program_find_variable(library->first, name);
    return error
               ?: describe_variable(variable && variable->is_managed ? variable : NULL, address,
                                    size);
}
