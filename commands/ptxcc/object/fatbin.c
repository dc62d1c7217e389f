/* A fat binary is a header and a row of entries, each a header and its payload. The layout is that
 * of nvcc's, so that NVIDIA's driver and tools read ours. Every entry is plain PTX.
 */
#include "commands/ptxcc/object/fatbin.h"

#include <stdlib.h>
#include <string.h>

enum { KIND_PTX = 1, ENTRY_VERSION = 0x101, ALIGNMENT = 8 };
enum { FOR_64_BIT_LINUX = 0x11, FOR_ONE_GPU = 0x100000, FOR_ONE_FAMILY = 0x200000 };

struct header {
    uint32_t magic;
    uint16_t version, size;
    uint64_t entries_size;
};

struct entry {
    uint16_t kind, version;
    uint32_t size;
    uint64_t payload_size;
    uint32_t compressed_size, options_offset;
    uint16_t isa_minor, isa_major;
    uint32_t architecture, name_offset, name_size;
    uint64_t flags, reserved, uncompressed_size;
    uint32_t ptxas_options_offset, ptxas_options_size; /* the record at options_offset */
};

static struct entry describe(const struct ptx_image *image)
{
    const char *suffix = image->architecture.suffix;
    struct entry entry = {
        .kind = KIND_PTX,
        .version = ENTRY_VERSION,
        .size = sizeof entry,
        .payload_size = (image->text.size / ALIGNMENT + 1) * ALIGNMENT, /* with at least one NUL */
        .options_offset = offsetof(struct entry, ptxas_options_offset),
        .architecture = image->architecture.number,
        .flags = FOR_64_BIT_LINUX | (*suffix == 'a' ? FOR_ONE_GPU : 0) |
                 (*suffix == 'f' ? FOR_ONE_FAMILY : 0),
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
    struct header header = {.magic = 0xba55ed50, .version = 1, .size = sizeof header};
    ARRAY_FOR_EACH(image, images)
        header.entries_size += sizeof(struct entry) + describe(image).payload_size;

    struct text fatbin = {.size = sizeof header + header.entries_size};
    fatbin.bytes = arena_allocate(arena, fatbin.size + 1);
    char *out = mempcpy(fatbin.bytes, &header, sizeof header);
    ARRAY_FOR_EACH(image, images) {
        struct entry entry = describe(image);
        out = mempcpy(out, &entry, sizeof entry);
        memcpy(out, image->text.bytes, image->text.size);
        out += entry.payload_size;
    }
    return fatbin;
}
