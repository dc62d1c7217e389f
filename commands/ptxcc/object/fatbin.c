/* A fat binary is a header and a row of entries, each a header and its payload. The layout is that
 * of nvcc's, so that NVIDIA's driver and tools read ours. Every entry is plain PTX.
 */
#include "commands/ptxcc/object/fatbin.h"

#include "runtime/driver/code/fat_binary.h"

#include <stdlib.h>
#include <string.h>

enum { ENTRY_VERSION = 0x101, ALIGNMENT = 8, FOR_64_BIT_LINUX = 0x11 };

struct entry {
    struct fat_entry fixed;
    uint32_t ptxas_options_offset, ptxas_options_size; /* the record at options_offset */
};

static struct fat_entry describe(const struct ptx_image *image)
{
    const char *suffix = image->architecture.suffix;
    struct fat_entry entry = {
        .kind = FAT_ENTRY_PTX,
        .version = ENTRY_VERSION,
        .header_size = sizeof(struct entry),
        .padded_size = (image->text.size / ALIGNMENT + 1) * ALIGNMENT, /* with at least one NUL */
        .options_offset = offsetof(struct entry, ptxas_options_offset),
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
        header.entries_size += sizeof(struct entry) + describe(image).padded_size;

    struct text fatbin = {.size = sizeof header + header.entries_size};
    fatbin.bytes = arena_allocate(arena, fatbin.size + 1);
    char *out = mempcpy(fatbin.bytes, &header, sizeof header);
    ARRAY_FOR_EACH(image, images) {
        struct entry entry = {.fixed = describe(image)};
        out = mempcpy(out, &entry, sizeof entry);
        memcpy(out, image->text.bytes, image->text.size);
        out += entry.fixed.padded_size;
    }
    return fatbin;
}
