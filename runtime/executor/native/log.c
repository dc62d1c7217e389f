/* Shows the native tier's work to whoever sets PTXCC_COMPILE_LOG to a folder. */
#include "runtime/executor/native/versions.h"

#include "support/file.h"

#include <sys/stat.h>

enum { LONGEST_NAME = 160 };

void native_log(const struct variant *variant, const struct code_version *version,
                const char *format, ...)
{
    if (!variant->native->log_path)
        return;
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *event = arena_format_list(&arena, format, arguments);
    va_end(arguments);
    if (version)
        event = arena_format(&arena, "%u lanes%s: %s", version->plan.lanes,
                             version->plan.interleaves ? ", interleaved" : "", event);
    mkdir(variant->native->log_path, ACCESSPERMS);
    FILE *stream = fopen(arena_format(&arena, "%s/log", variant->native->log_path), "ae");
    if (stream) {
        fprintf(stream, "%s, %u x %u x %u, %s\n", variant->kernel->kernel.name, variant->block[0],
                variant->block[1], variant->block[2], event);
        fclose(stream);
    }
    arena_release(&arena);
}

void native_log_module(const struct variant *variant, const struct code_version *version,
                       const char *text, size_t size)
{
    if (!variant->native->log_path)
        return;
    struct arena arena = {0};
    mkdir(variant->native->log_path, ACCESSPERMS);
    file_replace(arena_format(&arena, "%s/%.*s.%u%s.ll", variant->native->log_path, LONGEST_NAME,
                              variant->kernel->kernel.name, version->plan.lanes,
                              version->plan.interleaves ? "i" : ""),
                 text, size, DEFFILEMODE);
    arena_release(&arena);
}
