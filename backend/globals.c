/* Variables in global, constant and shared memory.
 *
 *     .global .align 4 .b8 table[16] = {1, 0, 0, 0, 2};
 *     .global .align 8 .u64 cursor[1] = {generic(table)+4};
 *
 * An initial value is bytes, or 64-bit words if it holds addresses. It may only name variables that
 * are declared by then, so they are written in the order of their dependences.
 */
#include "backend/machine.h"

#include <inttypes.h>
#include <string.h>

enum progress { UNWRITTEN, STARTED, WRITTEN };

static bool fits_words(const struct ir_global *global)
{
    bool fits = global->relocations.count > 0 && global->size % 8 == 0;
    ARRAY_FOR_EACH(relocation, &global->relocations)
        fits &= relocation->offset % 8 == 0;
    return fits;
}

static void write_address(struct backend *backend, const struct ir_relocation *relocation)
{
    fprintf(backend->stream, relocation->target->is_function ? "%s" : "generic(%s)",
            spell_symbol(backend, relocation->target));
    if (relocation->addend != 0)
        fprintf(backend->stream, "+%" PRId64, relocation->addend);
}

/* An address in a packed struct is written a byte at a time, each picked out by a mask. */
static void write_element(struct backend *backend, const struct ir_global *global, uint64_t offset,
                          unsigned unit, const struct ir_relocation *relocation)
{
    if (!relocation) {
        uint64_t bits = 0;
        if (global->bytes)
            memcpy(&bits, global->bytes + offset, unit);
        fprintf(backend->stream, "%" PRIu64, bits);
    } else if (unit == 8) {
        write_address(backend, relocation);
    } else {
        features_require_version(backend, 71);
        fprintf(backend->stream, "0x%" PRIX64 "(",
                UINT64_C(0xff) << 8 * (offset - relocation->offset));
        write_address(backend, relocation);
        fputc(')', backend->stream);
    }
}

static void write_initialiser(struct backend *backend, const struct ir_global *global,
                              unsigned unit)
{
    uint64_t end = global->bytes ? global->size : 0;
    while (end > 0 && global->bytes[end - 1] == 0)
        end--;
    ARRAY_FOR_EACH(relocation, &global->relocations) {
        if (relocation->offset + 8 > end)
            end = relocation->offset + 8;
    }
    if (end == 0)
        return;

    struct arena scratch = {0};
    const struct ir_relocation **covering =
        ARENA_NEW_ARRAY(&scratch, const struct ir_relocation *, end / unit + 1);
    ARRAY_FOR_EACH(relocation, &global->relocations) {
        for (unsigned i = 0; i < 8 / unit; i++)
            covering[relocation->offset / unit + i] = relocation;
    }
    for (uint64_t offset = 0; offset < end; offset += unit) {
        fputs(offset == 0 ? " = {" : offset % 32 == 0 ? ",\n\t" : ", ", backend->stream);
        write_element(backend, global, offset, unit, covering[offset / unit]);
    }
    fputc('}', backend->stream);
    arena_release(&scratch);
}

static void write_declaration(struct backend *backend, const struct ir_global *global,
                              const char *linkage, unsigned unit)
{
    fprintf(backend->stream, "%s%s%s .align %u .%s %s[", linkage, spell_space(global->space),
            global->is_managed ? " .attribute(.managed)" : "",
            global->alignment > unit ? global->alignment : unit,
            unit == 8                       ? "u64"
            : global->relocations.count > 0 ? "u8"
                                            : "b8",
            spell_symbol(backend, &global->symbol));
    if (global->size > 0 || global->symbol.linkage != IR_EXTERNAL)
        fprintf(backend->stream, "%" PRIu64, global->size > 0 ? global->size / unit : 1);
    fputc(']', backend->stream);
}

static void write_global(struct backend *backend, struct ir_global *global, enum progress *progress)
{
    unsigned unit = fits_words(global) ? 8 : 1;
    if (progress[global->symbol.id] == STARTED) {
        /* It is part of a cycle, and only an external declaration can come before a definition. */
        write_declaration(backend, global, ".extern ", unit);
        fputs(";\n", backend->stream);
        if (global->symbol.linkage == IR_INTERNAL)
            global->symbol.linkage = IR_VISIBLE;
        progress[global->symbol.id] = WRITTEN;
    }
    if (progress[global->symbol.id] == WRITTEN)
        return;

    progress[global->symbol.id] = STARTED;
    ARRAY_FOR_EACH(relocation, &global->relocations) {
        if (!relocation->target->is_function)
            write_global(backend, (struct ir_global *)relocation->target, progress);
    }
    progress[global->symbol.id] = WRITTEN;
    write_declaration(backend, global, spell_linkage(&global->symbol), unit);
    if (global->symbol.linkage != IR_EXTERNAL && global->space != IR_PTR_SHARED)
        write_initialiser(backend, global, unit);
    fputs(";\n", backend->stream);
}

void globals_write(struct backend *backend, const struct ir_module *module)
{
    enum progress *progress = ARENA_NEW_ARRAY(backend->arena, enum progress, module->globals.count);
    fputs(module->globals.count > 0 ? "\n" : "", backend->stream);
    ARRAY_FOR_EACH(global, &module->globals)
        write_global(backend, *global, progress);
}
