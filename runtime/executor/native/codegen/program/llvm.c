/* Loads LLVM, and drives it through its C API (llvm-c/). The few functions that we call are
 * declared here, so that ptxcc builds without LLVM's headers. */
#include "runtime/executor/native/codegen/job.h"
#include "runtime/executor/native/codegen/program/program.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OLDEST_VERSION = 15, NEWEST_VERSION = 40 };

/* From llvm-c/TargetMachine.h and llvm-c/Analysis.h. */
enum { LEVEL_DEFAULT = 2, RELOCATION_PIC = 2, CODE_MODEL_SMALL = 3, OBJECT_FILE = 1 };
enum { RETURN_STATUS = 2 };

/* The PTX was optimised by its compiler. These passes tidy up after our own translation. */
static const char PASSES[] = "function(sroa,early-cse<memssa>,simplifycfg,instsimplify,"
                             "loop-mssa(licm),early-cse<memssa>,adce,sink)";

#define EACH_FUNCTION(X)                                                                           \
    X(void *, ContextCreate, void)                                                                 \
    X(void *, CreateMemoryBufferWithMemoryRange, const char *, size_t, const char *, int)          \
    X(int, ParseIRInContext, void *, void *, void **, char **)                                     \
    X(int, VerifyModule, void *, int, char **)                                                     \
    X(const char *, GetTarget, void *)                                                             \
    X(int, GetTargetFromTriple, const char *, void **, char **)                                    \
    X(void *, CreateTargetMachine, void *, const char *, const char *, const char *, int, int,     \
      int)                                                                                         \
    X(void *, CreateTargetDataLayout, void *)                                                      \
    X(void, SetModuleDataLayout, void *, void *)                                                   \
    X(void *, CreatePassBuilderOptions, void)                                                      \
    X(void *, RunPasses, void *, const char *, void *, void *)                                     \
    X(char *, GetErrorMessage, void *)                                                             \
    X(int, TargetMachineEmitToMemoryBuffer, void *, void *, int, char **, void **)                 \
    X(const char *, GetBufferStart, void *)

static struct {
    void *library;
#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
    EACH_FUNCTION(DECLARE)
} llvm;

/* Distributions name the library in these ways. */
static void *find_library(void)
{
    const char *wanted = getenv(JOB_LLVM_VARIABLE);
    if (wanted && *wanted)
        return dlopen(wanted, RTLD_LAZY);
    static const char *const forms[][2] = {{".so.", ".1"}, {"-", ".so.1"}, {"-", ".so"}};
    void *library = NULL;
    for (int version = NEWEST_VERSION; !library && version >= OLDEST_VERSION; version--) {
        for (size_t i = 0; !library && i < sizeof forms / sizeof *forms; i++) {
            char name[64];
            snprintf(name, sizeof name, "libLLVM%s%d%s", forms[i][0], version, forms[i][1]);
            library = dlopen(name, RTLD_LAZY);
        }
    }
    return library;
}

bool llvm_open(void)
{
    bool has_all = (llvm.library = find_library());
#define FIND(result, name, ...)                                                                    \
    has_all = has_all && (*(void **)&llvm.name = dlsym(llvm.library, "LLVM" #name));
    EACH_FUNCTION(FIND)
    return has_all;
}

static void start_target(const char *triple)
{
    static const char *const parts[] = {"TargetInfo", "Target", "TargetMC", "AsmPrinter",
                                        "AsmParser"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        char name[64];
        snprintf(name, sizeof name, "LLVMInitialize%s%s", *triple == 'x' ? "X86" : "AArch64",
                 parts[i]);
        void (*start)(void) = (void (*)(void))dlsym(llvm.library, name);
        if (start)
            start();
    }
}

const char *llvm_compile(const char *text, size_t size, const char **object)
{
    void *module, *target, *output;
    char *error;
    if (llvm.ParseIRInContext(llvm.ContextCreate(),
                              llvm.CreateMemoryBufferWithMemoryRange(text, size, "kernel", true),
                              &module, &error) ||
        llvm.VerifyModule(module, RETURN_STATUS, &error))
        return error;

    const char *triple = llvm.GetTarget(module);
    start_target(triple);
    if (llvm.GetTargetFromTriple(triple, &target, &error))
        return error;
    void *machine = llvm.CreateTargetMachine(target, triple, "", "", LEVEL_DEFAULT, RELOCATION_PIC,
                                             CODE_MODEL_SMALL);
    llvm.SetModuleDataLayout(module, llvm.CreateTargetDataLayout(machine));
    void *failure = llvm.RunPasses(module, PASSES, machine, llvm.CreatePassBuilderOptions());
    if (failure)
        return llvm.GetErrorMessage(failure);
    if (llvm.TargetMachineEmitToMemoryBuffer(machine, module, OBJECT_FILE, &error, &output))
        return error;
    *object = llvm.GetBufferStart(output);
    return NULL;
}
