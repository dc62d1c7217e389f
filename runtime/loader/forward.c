/* The libcuda.so.1 that programs link with, and that LD_LIBRARY_PATH may put ahead of NVIDIA's. It
 * passes every call on: to NVIDIA's driver if that has a GPU, and otherwise to the executor's.
 *
 * Each function is one jump through a pointer, which leaves its arguments as they are. The driver
 * is chosen at the first call, and not as the library loads, since a program may yet fork or set
 * CUDA_VISIBLE_DEVICES. Until then, calls fail as they do before cuInit.
 */
#include "runtime/include/cuda.h"
#include "runtime/loader/loader.h"
#include "support/array.h"

#include <dlfcn.h>
#include <pthread.h>

#if defined __x86_64__
#define JUMP_THROUGH(pointer) "endbr64\n jmp *" pointer "(%rip)\n"
#elif defined __aarch64__
#define JUMP_THROUGH(pointer) "adrp x16, " pointer "\n ldr x16, [x16, :lo12:" pointer "]\n br x16\n"
#else
#error "libcuda.so.1 needs this processor's indirect jump"
#endif

static CUresult not_started(void)
{
    return CUDA_ERROR_NOT_INITIALIZED;
}

static CUresult not_in_driver(void)
{
    return CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER;
}

#define DEFINE_JUMP(name, target)                                                                  \
    __attribute__((visibility("hidden"), used)) void *target = not_started;                        \
    __asm__(".pushsection .text\n .balign 16\n .globl " name "\n .type " name ", %function\n" name \
            ":\n" JUMP_THROUGH(#target) ".popsection");
#define RENAMED(name) DEFINE_JUMP(#name, target_of_##name)
#define VARIANT(name) DEFINE_JUMP(#name, target_of_##name)
#include "runtime/driver/other_names.def"
#define FUNCTION(name) DEFINE_JUMP(EXPORTED_NAME(name), target_of_current_##name)
#include "runtime/driver/functions.def"

DEFINE_JUMP("ptxccNoteError", target_of_note)

static const struct {
    const char *name;
    void **target;
} jumps[] = {
    {"ptxccNoteError", &target_of_note},
#define RENAMED(name) {#name, &target_of_##name},
#define VARIANT(name) {#name, &target_of_##name},
#include "runtime/driver/other_names.def"
#define FUNCTION(name) {EXPORTED_NAME(name), &target_of_current_##name},
#include "runtime/driver/functions.def"
};

static bool uses_gpu;

static void choose_once(void)
{
    const struct executor_copy *executor = loader_find_executor();
    void *gpu = !executor && loader_may_use_gpu() ? loader_open_hidden_driver() : NULL;
    uses_gpu = gpu && loader_accepts_gpu(gpu);
    if (!uses_gpu && !(executor = executor ?: loader_open_executor())) {
        for (size_t i = 0; i < COUNT_OF(jumps); i++)
            *jumps[i].target = not_started;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        const char *name = jumps[i].name;
        *jumps[i].target =
            (uses_gpu ? loader_function(gpu, name) : executor->function(name)) ?: not_in_driver;
    }
    dlerror(); /* what was not found is no error of the program's */
}

static void choose(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_once);
}

bool ptxccIsExecutor(void)
{
    choose();
    return !uses_gpu;
}

/* ---- The functions that a program may call first. Each chooses, and then calls itself again. ----
 */

static CUresult first_start(unsigned flags)
{
    choose();
    return cuInit(flags);
}

static CUresult first_version(int *version)
{
    choose();
    return cuDriverGetVersion(version);
}

static CUresult first_error_name(CUresult error, const char **name)
{
    choose();
    return cuGetErrorName(error, name);
}

static CUresult first_error_text(CUresult error, const char **text)
{
    choose();
    return cuGetErrorString(error, text);
}

static CUresult first_export_table(const void **table, const CUuuid *id)
{
    choose();
    return cuGetExportTable(table, id);
}

static CUresult first_lookup(const char *name, void **function, int version, cuuint64_t flags,
                             CUdriverProcAddressQueryResult *outcome)
{
    choose();
    return cuGetProcAddress(name, function, version, flags, outcome);
}

static CUresult first_older_lookup(const char *name, void **function, int version, cuuint64_t flags)
{
    choose();
    return ((__typeof__(first_older_lookup) *)target_of_cuGetProcAddress)(name, function, version,
                                                                          flags);
}

__attribute__((constructor)) static void await_first_call(void)
{
    target_of_current_cuInit = first_start;
    target_of_current_cuDriverGetVersion = first_version;
    target_of_current_cuGetErrorName = first_error_name;
    target_of_current_cuGetErrorString = first_error_text;
    target_of_current_cuGetExportTable = first_export_table;
    target_of_current_cuGetProcAddress = first_lookup;
    target_of_cuGetProcAddress = first_older_lookup;
}
