/* The containers in which compilers embed device code. A fat binary is a header and then entries,
 * each the same code as PTX or as machine code for one architecture. A program registers it through
 * a wrapper. */
#ifndef SUPPORT_FAT_BINARY_H
#define SUPPORT_FAT_BINARY_H

#include <stdint.h>

#define FAT_WRAPPER_MAGIC 0x466243b1u
#define FAT_BINARY_MAGIC 0xba55ed50u

enum { FAT_WRAPPER_PLAIN = 1, FAT_WRAPPER_LINKED = 2 };

struct fat_wrapper {
    uint32_t magic, version;
    const void *fat_binary;
    const void *const *parts; /* if linked: the fat binaries that went in, and then NULL */
};

struct fat_header {
    uint32_t magic;
    uint16_t version, header_size;
    uint64_t entries_size;
};

enum { FAT_ENTRY_PTX = 1 };
enum {
    FAT_FLAG_LZ4 = 0x2000,
    FAT_FLAG_ZSTD = 0x8000,
    FAT_FLAG_ONE_GPU = 0x100000,    /* sm_90a */
    FAT_FLAG_ONE_FAMILY = 0x200000, /* sm_100f */
};

struct fat_entry {
    uint16_t kind, version;
    uint32_t header_size;
    uint64_t padded_size; /* of the payload, which follows the header */
    uint32_t compressed_size, options_offset;
    uint16_t isa_minor, isa_major;
    uint32_t architecture; /* 75 for sm_75 */
    uint32_t name_offset, name_size;
    uint64_t flags, reserved, uncompressed_size;
};

/* At an entry's options_offset: where its options for the assembler are, from the entry's start. */
struct fat_options {
    uint32_t offset, size;
};

#endif
