/* What device code may ask. Most answers are the client's, so they are those that the host gets. */
#include "runtime/executor/nested/nested.h"
#include "runtime/include/cuda.h"

#include <string.h>

static cudaError_t ask(struct launch_tree *tree, enum question question, u32 which,
                       const struct kernel *kernel, u64 *answer)
{
    struct client *client = tree->client;
    *answer = 0;
    return client ? (cudaError_t)client->answer(client, question, which, kernel, answer)
                  : cudaErrorNotSupported;
}

u64 launch_tree_limit(struct launch_tree *tree, enum cudaLimit limit)
{
    u64 value;
    ask(tree, QUESTION_LIMIT, limit, NULL, &value);
    return value;
}

static u32 attribute_of(struct launch_tree *tree, const struct kernel *kernel,
                        CUfunction_attribute which)
{
    u64 value;
    ask(tree, QUESTION_KERNEL_ATTRIBUTE, which, kernel, &value);
    return (u32)value;
}

u32 launch_tree_most_dynamic_shared(struct launch_tree *tree, const struct kernel *kernel)
{
    return attribute_of(tree, kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
}

/* The first argument of each call points to its answer. */
static cudaError_t answer_int(struct device_request *request, int value)
{
    return request_answer(request, request->arguments[0], &value, sizeof value);
}

static cudaError_t pass_on(struct device_request *request, enum question question, size_t size)
{
    u64 value;
    return ask(request->children->tree, question, (u32)request->arguments[1], NULL, &value)
               ?: request_answer(request, request->arguments[0], &value, size);
}

/* ---- The device ---- */

u64 serve_RuntimeGetVersion(struct device_request *request)
{
    return answer_int(request, CUDA_VERSION);
}

u64 serve_GetDeviceCount(struct device_request *request)
{
    return answer_int(request, 1);
}

u64 serve_GetDevice(struct device_request *request)
{
    return answer_int(request, 0);
}

u64 serve_DeviceGetAttribute(struct device_request *request)
{
    return (u32)request->arguments[2] != 0 ? cudaErrorInvalidDevice
                                           : pass_on(request, QUESTION_ATTRIBUTE, sizeof(int));
}

u64 serve_DeviceGetLimit(struct device_request *request)
{
    return pass_on(request, QUESTION_LIMIT, sizeof(size_t));
}

u64 serve_DeviceGetCacheConfig(struct device_request *request)
{
    return pass_on(request, QUESTION_CACHE_PREFERENCE, sizeof(int));
}

u64 serve_DeviceGetSharedMemConfig(struct device_request *request)
{
    return answer_int(request, cudaSharedMemBankSizeFourByte);
}

/* ---- Kernels ---- */

u64 serve_FuncGetAttributes(struct device_request *request)
{
    const struct kernel *kernel = request_kernel(request, request->arguments[1]);
    if (!kernel)
        return cudaErrorInvalidDeviceFunction;
    struct launch_tree *tree = request->children->tree;
    struct cudaFuncAttributes attributes = {
#define MEMBER(member, name) .member = (int)attribute_of(tree, kernel, CU_FUNC_ATTRIBUTE_##name),
#include "runtime/cudart/attributes.def"
#undef MEMBER
    };
    /* Older toolkits' structure ends here, and the rest is about clusters. */
    return request_answer(request, request->arguments[0], &attributes,
                          offsetof(struct cudaFuncAttributes, clusterDimMustBeSet));
}

u64 serve_OccupancyMaxActiveBlocksPerMultiprocessorWithFlags(struct device_request *request)
{
    const struct kernel *kernel = request_kernel(request, request->arguments[1]);
    s32 threads = (s32)request->arguments[2];
    u64 shared_size = request->arguments[3];
    if (!kernel)
        return cudaErrorInvalidDeviceFunction;
    if (threads <= 0 || (u32)request->arguments[4] > cudaOccupancyDisableCachingOverride)
        return cudaErrorInvalidValue;
    bool fits = shared_size <= launch_tree_most_dynamic_shared(request->children->tree, kernel);
    return answer_int(request,
                      fits ? (int)kernel_resident_blocks(kernel, threads, shared_size) : 0);
}

/* An argument that the call lacks is 0. */
u64 serve_OccupancyMaxActiveBlocksPerMultiprocessor(struct device_request *request)
{
    return serve_OccupancyMaxActiveBlocksPerMultiprocessorWithFlags(request);
}

/* ---- Error strings ---- */

/* Each has a name and a text, and the last stands for any other error. */
static const struct error_strings {
    u32 error;
    char name[48], text[112];
} error_strings[] = {
    {cudaSuccess, "cudaSuccess", "no error"},
#define PTXCC_RUNTIME_ERROR(number, name, text) {number, "cudaError" #name, text},
#define PTXCC_ERROR(number, name, driver_name, text) PTXCC_RUNTIME_ERROR(number, name, text)
#define PTXCC_DRIVER_ERROR(number, driver_name, text)
#include "runtime/include/ptxcc/errors.def"
    {0, "unrecognized error code", "unrecognized error code"},
};

/* A program gets a copy of the table in device memory when it first asks. Returns the address of
 * a member of the error's entry, or 0 without memory. */
static u64 find_error_string(struct device_request *request, size_t member)
{
    struct program *program = request->grid->kernel->program;
    struct allocation copy = {.size = sizeof error_strings, .is_private = true};
    pthread_mutex_lock(&program->lock);
    if (!program->error_strings &&
        memory_allocate(&program->device->memory, &copy, 0) == EXECUTOR_SUCCESS) {
        memcpy(copy.host, error_strings, sizeof error_strings);
        program->error_strings = copy.address;
    }
    u64 table = program->error_strings;
    pthread_mutex_unlock(&program->lock);

    size_t index = 0;
    while (index + 1 < COUNT_OF(error_strings) &&
           error_strings[index].error != (u32)request->arguments[0])
        index++;
    return table ? table + index * sizeof *error_strings + member : 0;
}

u64 serve_GetErrorName(struct device_request *request)
{
    return find_error_string(request, offsetof(struct error_strings, name));
}

u64 serve_GetErrorString(struct device_request *request)
{
    return find_error_string(request, offsetof(struct error_strings, text));
}
