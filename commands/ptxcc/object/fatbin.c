/* A fat binary is a header and a row of entries, each a header and its payload. The layout is that
 * of nvcc's, so that NVIDIA's driver and tools read ours. Every entry is plain PTX.
 */
#include "commands/ptxcc/object/fatbin.h"

#include "runtime/driver/code/fat_binary.h"

#include <stdlib.h>
#include <string.h>

enum { ENTRY_VERSION = 0x101, ALIGNMENT = 8, FOR_64_BIT_LINUX = 0x11 };

/* The text of the options follows. */
struct entry {
    struct fat_entry fixed;
    struct fat_options options;
};

/* With at least one NUL. */
static size_t padded(size_t size)
{
    return (size / ALIGNMENT + 1) * ALIGNMENT;
}

static struct fat_entry describe(const struct ptx_image *image)
{
    const char *suffix = image->architecture.suffix;
    struct fat_entry entry = {
        .kind = FAT_ENTRY_PTX,
        .version = ENTRY_VERSION,
        .header_size =
            sizeof(struct entry) + (*image->jit_flags ? padded(strlen(image->jit_flags)) : 0),
        .padded_size = padded(image->text.size),
        .options_offset = offsetof(struct entry, options),
        .architecture = image->architecture.number,
        .flags = FOR_64_BIT_LINUX | (*suffix == 'a' ? FAT_FLAG_ONE_GPU : 0) |
                 (*suffix == 'f' ? FAT_FLAG_ONE_FAMILY : 0),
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
