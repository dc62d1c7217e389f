/* Runs one kernel of a PTX file. This is the host code that the user did not have to write: a small
 * client of our own driver, which also looks inside the module for the types of the parameters. */
#include "commands/ptxrun/ptxrun.h"
#include "runtime/driver/code/code.h"

#include <errno.h>
#include <string.h>

static void check(CUresult error, const char *what)
{
    const char *name = "", *text = "";
    cuGetErrorName(error, &name);
    cuGetErrorString(error, &text);
    if (error)
        fail("%s: %s (%s)", what, text, name);
}

static CUmodule load_module(const char *path)
{
    CUcontext context;
    CUmodule module;
    check(cuInit(0) ?: cuCtxCreate(&context, 0, 0), "cannot start the executor");
    CUresult error = cuModuleLoad(&module, path);
    if (error == CUDA_ERROR_FILE_NOT_FOUND)
        fail("cannot read '%s': %s", path, strerror(errno));
    if (error == CUDA_ERROR_INVALID_PTX)
        exit(EXIT_FAILURE); /* each error has been shown in its place */
    check(error, "cannot load the file");
    return module;
}

/* Whether `entry` is C++'s name for a function `name`: scale(int) is _Z5scalei, or if it is static
 * _ZL5scalei. */
static bool is_mangling_of(struct arena *arena, const char *entry, const char *name)
{
    const char *counted = arena_format(arena, "%zu%s", strlen(name), name);
    return strncmp(entry, "_Z", 2) == 0 &&
           strncmp(entry + 2 + (entry[2] == 'L'), counted, strlen(counted)) == 0;
}

static const char *find_entry(struct run_request *request, const struct program *program)
{
    const char *path = request->words.items[0];
    const char *name = request->words.count > 1 ? request->words.items[1] : "";
    if (program_find_kernel(program, name))
        return name;

    const char *all = "", *match = NULL;
    size_t matches = 0;
    const struct kernel *kernel;
    for (size_t i = 0; (kernel = program_kernel(program, i)); i++) {
        all = arena_format(&request->arena, "%s\n    %s", all, kernel->name);
        if (is_mangling_of(&request->arena, kernel->name, name)) {
            match = kernel->name;
            matches++;
        }
    }
    if (!*all)
        fail("'%s' has no kernels", path);
    if (!*name)
        fail("name a kernel after the file; '%s' has:%s", path, all);
    if (matches != 1)
        fail("'%s' has %s kernel named '%s'; it has:%s", path, matches ? "more than one" : "no",
             name, all);
    return match;
}

static void check_argument_count(struct arena *arena, const struct kernel *kernel, uint32_t count)
{
    if (count == kernel->parameter_count)
        return;
    const char *list = "";
    for (uint32_t i = 0; i < kernel->parameter_count; i++)
        list = arena_format(arena, "%s\n    .%s %s", list, kernel->parameters[i].type,
                            kernel->parameters[i].name);
    fail("'%s' takes %u argument%s, not %u%s", kernel->name, kernel->parameter_count,
         kernel->parameter_count == 1 ? "" : "s", count, list);
}

/* Returns the bytes that the kernel receives: the argument's own, or its address on the device. */
static void *prepare(struct arena *arena, const struct kernel_argument *argument)
{
    if (!argument->type)
        return argument->bytes;
    CUdeviceptr *address = ARENA_NEW(arena, CUdeviceptr);
    check(cuMemAlloc(address, argument->size)
              ?: cuMemcpyHtoD(*address, argument->bytes, argument->size),
          "cannot make a buffer");
    return address;
}

static void launch(const struct run_request *request, CUfunction function, void **values)
{
    const uint32_t *grid = request->grid, *block = request->block;
    /* Asking for much shared memory is opting in. If it is too much, the launch says so. */
    int most_shared = DEVICE_BLOCK_SHARED_OPT_IN - (int)function->kernel->shared_size;
    cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, most_shared);
    check(cuLaunchKernel(function, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                         request->shared_size, NULL, values, NULL),
          "the launch was refused");
    CUresult fault = cuCtxSynchronize();
    if (fault)
        cuCtxDestroy(function->object.owner); /* our buffers are no leak of the user's */
    check(fault, "the kernel failed");
}

void run_kernel(struct run_request *request)
{
    struct arena *arena = &request->arena;
    CUfunction function;
    CUmodule module = load_module(request->words.items[0]);
    check(cuModuleGetFunction(&function, module, find_entry(request, module->program)),
          "cannot find the kernel");

    const struct kernel *kernel = function->kernel;
    uint32_t count = request->words.count - 2;
    check_argument_count(arena, kernel, count);
    struct kernel_argument *arguments = ARENA_NEW_ARRAY(arena, struct kernel_argument, count);
    void **values = ARENA_NEW_ARRAY(arena, void *, count);
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = read_argument(arena, request->words.items[2 + i], &kernel->parameters[i]);
        values[i] = prepare(arena, &arguments[i]);
    }

    launch(request, function, values);
    for (uint32_t i = 0; i < count; i++) {
        if (!arguments[i].type)
            continue;
        check(cuMemcpyDtoH(arguments[i].bytes, *(CUdeviceptr *)values[i], arguments[i].size),
              "cannot read a buffer");
        print_buffer(&arguments[i], kernel->parameters[i].name);
    }
    cuCtxDestroy(module->object.owner);
}
