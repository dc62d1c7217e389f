/* Hands a program's device code to the driver. If a GPU's driver refuses it, nothing else would
 * say why, so its log is shown here. The executor writes its own messages. */
#include "runtime/cudart/loading/loading.h"

#include <stdio.h>

/* A driver may assemble a library long after it was loaded, and writes to the log then. */
static char log_text[16 << 10];
static CUjit_option log_options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
static void *log_values[COUNT_OF(log_options)];

/* Returns how many of the options to pass. */
static unsigned open_log(void)
{
    log_text[0] = '\0';
    log_values[0] = log_text;
    log_values[1] = (void *)(sizeof log_text - 1);
    return driver_table.is_executor ? 0 : COUNT_OF(log_options);
}

static void explain_refusal(const struct module_image *code, cudaError_t error)
{
    const struct fat_header *header = code->whole ?: code->parts.items[0];
    const struct fat_entry *entry = (const void *)((const char *)header + header->header_size);
    int device = 0, major = 0, minor = 0, version = 0;
    DRIVER(cuCtxGetDevice, &device);
    DRIVER(cuDeviceGetAttribute, &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    DRIVER(cuDeviceGetAttribute, &minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    DRIVER(cuDriverGetVersion, &version);
    fprintf(
        stderr,
        "ptxcc: error: NVIDIA's driver refused the program's device code: %s\n%s%s"
        "ptxcc: note: the code is PTX %u.%u for sm_%u, the GPU is sm_%d%d, and the driver is for "
        "CUDA %d.%d; PTXCC_DEVICE=cpu runs it without them\n",
        cudaGetErrorString(error), log_text, *log_text ? "\n" : "", entry->isa_major,
        entry->isa_minor, entry->architecture, major, minor, version / 1000, version % 1000 / 10);
    if (device_runtime_is_needed())
        fputs("ptxcc: note: " DEVICE_RUNTIME_MESSAGE "\n", stderr);
}

/* A library, unlike a module, has one set of managed variables for all contexts. */
static cudaError_t load_image(struct module_image *code, const void *image, CUmodule *module)
{
    if (code->has_managed)
        return DRIVER(cuLibraryLoadData, &code->library, image, log_options, log_values, open_log(),
                      NULL, NULL, 0)
                   ?: DRIVER(cuLibraryGetModule, module, code->library);
    cudaError_t error = DRIVER(cuModuleLoadData, module, image);
    if (!error || driver_table.is_executor)
        return error;
    /* Once more, for the log. */
    return DRIVER(cuModuleLoadDataEx, module, image, open_log(), log_options, log_values)
               ? error
               : cudaSuccess;
}

static cudaError_t link_and_load(struct module_image *code, CUmodule *module)
{
    CUlinkState link;
    cudaError_t error = DRIVER(cuLinkCreate, open_log(), log_options, log_values, &link);
    if (error)
        return error;
    ARRAY_FOR_EACH(part, &code->parts) {
        size_t size = (*part)->header_size + (*part)->entries_size;
        error = error
                    ?: DRIVER(cuLinkAddData, link, CU_JIT_INPUT_FATBINARY, (void *)*part, size,
                              NULL, 0, NULL, NULL);
    }
    void *image = NULL;
    size_t size;
    error = error ?: DRIVER(cuLinkComplete, link, &image, &size);
    error = error ?: load_image(code, image, module);
    DRIVER(cuLinkDestroy, link);
    return error;
}

/* A failure that the context had before, such as a kernel's fault, is not about this code. */
static bool is_about_code(cudaError_t error)
{
    return error < cudaErrorIllegalAddress || error > cudaErrorLaunchFailure;
}

cudaError_t module_image_load(struct module_image *code, CUmodule *module)
{
    cudaError_t error = code->library ? DRIVER(cuLibraryGetModule, module, code->library)
                        : code->whole ? load_image(code, code->whole, module)
                                      : link_and_load(code, module);
    if (error && is_about_code(error) && !driver_table.is_executor && !code->was_refused) {
        explain_refusal(code, error);
        code->was_refused = true;
    }
    return error;
}
