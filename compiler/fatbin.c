/* A fat binary is a header and a row of entries, each a header and its payload. The layout is that
 * of nvcc's, so that NVIDIA's driver and tools read ours. Every entry is plain PTX.
 */
#include "compiler/fatbin.h"

#include "support/fat_binary.h"
#include "support/prefix.h"

#include <stdlib.h>
#include <string.h>

enum { ENTRY_VERSION = 0x101, ALIGNMENT = 8, FOR_64_BIT_LINUX = 0x11 };

/* The text of the options follows. */
struct entry {
    struct fat_entry fixed;
    struct fat_options options;
};

/* The value of one of ptxas's own options, as -name=V, --name=V or --name V; or NULL. */
static const char *ptxas_value(const char *const *flags, size_t count, const char *name)
{
    const char *value = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *word = flags[i] + strspn(flags[i], "-");
        if (starts_with(word, name) && word[strlen(name)] == '=')
            value = word + strlen(name) + 1;
        else if (strcmp(word, name) == 0 && i + 1 < count)
            value = flags[i + 1];
    }
    return value;
}

const char *fatbin_jit_flags(struct arena *arena, const char *const *flags, size_t count,
                             struct diagnostics *diagnostics)
{
    const char *registers = ptxas_value(flags, count, "maxrregcount");
    const char *fuses = ptxas_value(flags, count, "fmad");
    if (registers && (!*registers || registers[strspn(registers, "0123456789")]))
        diagnose_error(diagnostics, (struct location){0},
                       "'--maxrregcount' takes a number, not '%s'", registers);
    return arena_format(arena, "%s%s", fuses && strcmp(fuses, "false") == 0 ? "--fmad false " : "",
                        registers ? arena_format(arena, "-maxrregcount=%s ", registers) : "");
}

/* With at least one NUL. */
static size_t padded(size_t size)
{
    return (size / ALIGNMENT + 1) * ALIGNMENT;
}

static struct fat_entry describe(const struct ptx_image *image)
{
    char suffix = image->target.suffix;
    struct fat_entry entry = {
        .kind = FAT_ENTRY_PTX,
        .version = ENTRY_VERSION,
        .header_size =
            sizeof(struct entry) + (*image->jit_flags ? padded(strlen(image->jit_flags)) : 0),
        .padded_size = padded(image->text.size),
        .options_offset = offsetof(struct entry, options),
        .architecture = image->target.number,
        .flags = FOR_64_BIT_LINUX | (suffix == 'a' ? FAT_FLAG_ONE_GPU : 0) |
                 (suffix == 'f' ? FAT_FLAG_ONE_FAMILY : 0),
    };
    char *version = strstr(image->text.bytes, ".version");
    if (version) {
        entry.isa_major = strtoul(version + strlen(".version"), &version, 10);
        entry.isa_minor = *version == '.' ? strtoul(version + 1, NULL, 10) : 0;
    }
    return entry;
}

struct text fatbin_pack(struct arena *arena, const struct ptx_images *images)
{
    struct fat_header header = {FAT_BINARY_MAGIC, .version = 1, .header_size = sizeof header};
    ARRAY_FOR_EACH(image, images)
        header.entries_size += describe(image).header_size + describe(image).padded_size;

    struct text fatbin = {.size = sizeof header + header.entries_size};
    fatbin.bytes = arena_allocate(arena, fatbin.size + 1);
    char *out = mempcpy(fatbin.bytes, &header, sizeof header);
    ARRAY_FOR_EACH(image, images) {
        struct entry entry = {.fixed = describe(image)};
        if (*image->jit_flags)
            entry.options = (struct fat_options){sizeof entry, strlen(image->jit_flags)};
        memcpy(mempcpy(out, &entry, sizeof entry), image->jit_flags, entry.options.size);
        out += entry.fixed.header_size;
        memcpy(out, image->text.bytes, image->text.size);
        out += entry.fixed.padded_size;
    }
    return fatbin;
}
