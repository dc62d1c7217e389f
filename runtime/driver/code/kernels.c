/* The kernels of a library. Like it, they belong to no context. Each stands for a function in
 * every context's module, and gives that function the attributes that it has not set itself. */
#include "runtime/driver/code/code.h"

void kernels_create(CUlibrary library)
{
    for (size_t i = 0; program_kernel(library->first, i); i++) {
        CUkernel kernel = object_create(OBJECT_KERNEL, sizeof *kernel, NULL);
        kernel->library = library;
        kernel->index = i;
        function_initialise(&kernel->pattern, program_kernel(library->first, i));
        ARRAY_PUSH(&library->source.arena, &library->kernels, kernel);
    }
}

static CUresult check_kernel(CUkernel kernel)
{
    return check_driver()
               ?: require_else(object_is(kernel, OBJECT_KERNEL), CUDA_ERROR_INVALID_HANDLE);
}

static CUfunction function_in(CUmodule module, CUkernel kernel)
{
    return module_function(module, program_kernel(module->program, kernel->index));
}

static void inherit(CUfunction function, CUkernel kernel)
{
    if (!(function->own_attributes >> CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES & 1))
        function->max_dynamic_shared_size = kernel->pattern.max_dynamic_shared_size;
    if (!(function->own_attributes >> CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT & 1))
        function->preferred_carveout = kernel->pattern.preferred_carveout;
}

CUresult function_find(CUfunction *function)
{
    if (!object_is(*function, OBJECT_KERNEL))
        return check_handle(*function, OBJECT_FUNCTION);
    CUkernel kernel = (CUkernel)*function;
    CUmodule module;
    CUresult error = library_module(kernel->library, &module);
    if (!error)
        inherit(*function = function_in(module, kernel), kernel);
    return error;
}

CUresult cuKernelGetFunction(CUfunction *function, CUkernel kernel)
{
    HOLD_DRIVER_LOCK;
    return check_kernel(kernel) ?: ANSWER(function, (CUfunction)kernel) ?: function_find(function);
}

CUresult cuLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *name)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_library(library) ?: require(kernel && name);
    if (error)
        return error;
    const struct kernel *named = program_find_kernel(library->first, name);
    ARRAY_FOR_EACH(each, &library->kernels) {
        if ((*each)->pattern.kernel == named)
            return ANSWER(kernel, *each);
    }
    return CUDA_ERROR_NOT_FOUND;
}

CUresult cuLibraryGetKernelCount(unsigned *count, CUlibrary library)
{
    HOLD_DRIVER_LOCK;
    return check_library(library) ?: ANSWER(count, library->kernels.count);
}

CUresult cuLibraryEnumerateKernels(CUkernel *kernels, unsigned count, CUlibrary library)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_library(library) ?: require(kernels);
    for (unsigned i = 0; !error && i < count && i < library->kernels.count; i++)
        kernels[i] = library->kernels.items[i];
    return error;
}

CUresult cuKernelGetLibrary(CUlibrary *library, CUkernel kernel)
{
    HOLD_DRIVER_LOCK;
    return check_kernel(kernel) ?: ANSWER(library, kernel->library);
}

CUresult cuKernelGetName(const char **name, CUkernel kernel)
{
    HOLD_DRIVER_LOCK;
    return check_kernel(kernel) ?: ANSWER(name, kernel->pattern.kernel->name);
}

CUresult cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t *offset, size_t *size)
{
    HOLD_DRIVER_LOCK;
    return check_kernel(kernel) ?: function_get_parameter(&kernel->pattern, index, offset, size);
}

CUresult cuKernelGetAttribute(int *value, CUfunction_attribute which, CUkernel kernel,
                              CUdevice device)
{
    HOLD_DRIVER_LOCK;
    return check_kernel(kernel) ?: check_device(device) ?: function_get_attribute(value, which, &kernel->pattern);
}

CUresult cuKernelSetAttribute(CUfunction_attribute which, int value, CUkernel kernel,
                              CUdevice device)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_kernel(kernel) ?: check_device(device);
    error = error ?: function_set_attribute(&kernel->pattern, which, value);
    if (error)
        return error;
    ARRAY_FOR_EACH(instance, &kernel->library->instances) {
        if (object_survives(instance->module, instance->serial))
            inherit(function_in(instance->module, kernel), kernel);
    }
    return CUDA_SUCCESS;
}

CUresult cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache preference, CUdevice device)
{
    HOLD_DRIVER_LOCK;
    return check_kernel(kernel) ?: check_device(device) ?: require(preference <= CU_FUNC_CACHE_PREFER_EQUAL);
}
