/* Appends data, and no instructions, to the host's assembly:
 *
 *     the fat binary, and the wrapper that points to it, in the sections where nvcc puts them
 *     __ptxcc_this_module, the table that pairs each stub and shadow with its name in the PTX
 *     under -rdc, a marker for each device symbol that the file defines or needs
 *
 * The runtime links relocatable PTX when the program starts. The markers let the host's linker do
 * the checking beforehand: it names what is missing or defined twice, and takes from an archive the
 * members that only device code needs.
 */
#include "commands/ptxcc/object/registration.h"

#include "frontend/host/rewrite.h"
#include "support/fat_binary.h"

#include <inttypes.h>
#include <string.h>

static void write_bytes(FILE *stream, const char *bytes, size_t size)
{
    fputs("\t.ascii \"", stream);
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = bytes[i];
        if (byte == '\n')
            fputs("\\n\"\n\t.ascii \"", stream);
        else if (byte == '"' || byte == '\\' || (byte < ' ' && byte != '\t') || byte > '~')
            fprintf(stream, "\\%03o", byte);
        else
            putc_unlocked(byte, stream);
    }
    fputs("\"\n", stream);
}

static void write_fat_binary(struct arena *arena, const struct device_code *code, FILE *stream)
{
    struct text fatbin = fatbin_pack(arena, &code->images);
    fputs("\n\t.section .nv_fatbin, \"a\"\n\t.balign 8\n.Lptxcc_fatbin:\n", stream);
    write_bytes(stream, fatbin.bytes, fatbin.size);
    fprintf(stream,
            "\t.section .nvFatBinSegment, \"aw\"\n\t.balign 8\n.Lptxcc_wrapper:\n"
            "\t.long %#x, %d\n\t.quad .Lptxcc_fatbin, 0\n",
            FAT_WRAPPER_MAGIC, FAT_WRAPPER_PLAIN);
}

static void write_table(const struct assembly *assembly, const struct device_code *code,
                        FILE *stream)
{
    fputs("\t.section .rodata\n", stream);
    for (uint32_t i = 0; i < code->symbols.count; i++) {
        const char *name = code->symbols.items[i].ptx_name;
        fprintf(stream, ".Lptxcc_name%u:\n", i);
        write_bytes(stream, name, strlen(name) + 1);
    }

    uint32_t count = 0;
    fputs("\t.data\n\t.balign 8\n.Lptxcc_symbols:\n", stream);
    for (uint32_t i = 0; i < code->symbols.count; i++) {
        const struct device_symbol *symbol = &code->symbols.items[i];
        const struct host_symbol *host = assembly_find(assembly, symbol->host_name);
        const struct kernel_stub *stub = assembly_find_stub(assembly, host);
        if (!host || (symbol->kind == DEVICE_KERNEL && !stub))
            continue; /* only the device side has it */
        fprintf(stream, "\t.quad %d, .Lptxcc_name%u, %s, %s, %" PRIu64 "\n", symbol->kind, i,
                host->new_name, stub ? stub->slot->new_name : "0", symbol->size);
        count++;
    }
    fprintf(stream, HOST_MODULE_SYMBOL ":\n\t.quad .Lptxcc_wrapper, .Lptxcc_symbols, %u, 0\n",
            count);
}

/* Markers are hidden, as device code links within one program or shared library. */
static void write_markers(const struct device_code *code, FILE *stream)
{
    ARRAY_FOR_EACH(marker, &code->markers) {
        const char *name = marker->name;
        fprintf(stream, "\t.%s \"%s" DEVICE_MARKER_SUFFIX "\"\n",
                marker->is_weak ? "weak" : "globl", name);
        fprintf(stream, "\t.hidden \"%s" DEVICE_MARKER_SUFFIX "\"\n", name);
        if (marker->is_defined)
            fprintf(stream, "\"%s" DEVICE_MARKER_SUFFIX "\":\n\t.quad 0\n", name);
        else
            fprintf(stream, "\t.quad \"%s" DEVICE_MARKER_SUFFIX "\"\n", name);
    }
}

/* Without -rdc, each file's device code is linked separately: two files may each define a variable
 * x, and each must launch its own copy of a template kernel, which uses its own x. */
static void keep_files_apart(struct assembly *assembly, const struct device_code *code)
{
    ARRAY_FOR_EACH(symbol, &code->symbols) {
        struct host_symbol *shadow = assembly_find(assembly, symbol->host_name);
        if (shadow && symbol->kind != DEVICE_KERNEL)
            assembly_make_private(assembly, shadow, code->tag);
    }
    ARRAY_FOR_EACH(stub, &assembly->stubs) {
        if (stub->function->is_weak && !code->shares_template_stubs) {
            assembly_make_private(assembly, stub->function, code->tag);
            assembly_make_private(assembly, stub->slot, code->tag);
        }
    }
}

void registration_write(struct assembly *assembly, const struct device_code *code, FILE *stream)
{
    if (!code->is_relocatable)
        keep_files_apart(assembly, code);
    assembly_write(assembly, stream);
    write_fat_binary(assembly->arena, code, stream);
    write_table(assembly, code, stream);
    write_markers(code, stream);

    /* A file that only declares an instance of a template kernel can still launch it. */
    ARRAY_FOR_EACH(stub, &assembly->stubs) {
        const struct host_symbol *function = stub->function;
        if (function->new_name != function->name)
            fprintf(stream, "\t.weak %s\n\t.set %s, %s\n", function->name, function->name,
                    function->new_name);
    }
}
