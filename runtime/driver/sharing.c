/* How the other copies of the runtime in a process find this driver, and its functions. They may be
 * of other releases, so they ask by the names that libcuda.so.1 exports. See loader/sharing.c. */
#include "runtime/driver/driver.h"
#include "runtime/driver/extras/extras.h"

#include <string.h>
#include <unistd.h>

/* cuda.h hides some of these, so each is declared here under a name of our own. */
#define RENAMED(name) void exported_##name(void) __asm__(#name "_v2");
#define VARIANT(name) void exported_##name(void) __asm__(#name);
#include "runtime/driver/other_names.def"

static const struct {
    const char *name;
    void *function;
} exports[] = {
#define RENAMED(name) {#name, exported_##name},
#define VARIANT(name) {#name, exported_##name},
#include "runtime/driver/other_names.def"
#define FUNCTION(name) {EXPORTED_NAME(name), name},
#include "runtime/driver/functions.def"
    {"ptxccNoteError", ptxccNoteError},
};

void *driver_export(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(exports); i++) {
        if (strcmp(exports[i].name, name) == 0)
            return exports[i].function;
    }
    return NULL;
}

__asm__(".pushsection .note.ptxcc, \"a\", %note\n"
        ".balign 4\n"
        ".long 2f - 1f, 4, " EXPORTED_NAME(EXECUTOR_NOTE_TYPE) "\n"
                                                               "1: .asciz \"" EXECUTOR_NOTE_NAME
                                                               "\"\n"
                                                               "2: .balign 4\n"
                                                               ".long executor_copy - .\n"
                                                               ".popsection");

/* Such a library has no thread-local variables, so not even an error could be kept. */
void driver_refuse_static_host(void)
{
    if (!loader_is_static_program() || loader_is_in_program(&driver))
        return;
    driver_complain("a library that a statically linked program opens cannot use CUDA; link the "
                    "program without -static");
    _exit(EXIT_FAILURE);
}

CUresult driver_claim_process(void)
{
    if (getenv(JOURNAL_VARIABLE) && !executor_copy.has_extras) {
        driver_complain("ptxrun cannot check, profile or trace this program, which %s",
                        loader_is_static_program()
                            ? "is linked statically; link it without -static"
                            : "has lost the LD_LIBRARY_PATH that ptxrun set");
        return CUDA_ERROR_NOT_SUPPORTED;
    }
    if (loader_claim_executor(&executor_copy))
        return CUDA_SUCCESS;
    driver_complain(
        "this process already runs another copy of the executor, and may have only one; "
        "open the libcuda.so.1 in ptxcc's lib folder, which shares it");
    return CUDA_ERROR_NOT_INITIALIZED;
}
