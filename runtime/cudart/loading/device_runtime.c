/* On a GPU, kernels that call the device runtime must be linked with NVIDIA's closed library,
 * cudadevrt. We have only the executor's, so such a program runs there. */
#include "runtime/cudart/loading/loading.h"
#include "runtime/ptx/device_calls.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static atomic_bool is_needed;

/* ptxcc's PTX is not compressed, and each function that it lacks is declared in this form. */
void device_runtime_look_for(const struct fat_header *code)
{
    static const char declaration[] = "\n.extern .func (";
    const char *next = (const char *)code, *end = next + code->header_size + code->entries_size;
    while (!is_needed && (next = memmem(next, end - next, declaration, strlen(declaration)))) {
        char line[256] = "", name[sizeof line];
        next += strlen(declaration);
        memcpy(line, next, end - next < (long)sizeof line ? (size_t)(end - next) : sizeof line - 1);
        if (sscanf(line, "%*[^)]) %[^(]", name) == 1 &&
            device_call_named(name).function != DEVICE_CALL_NONE)
            is_needed = true;
    }
}

bool device_runtime_is_needed(void)
{
    return is_needed;
}
