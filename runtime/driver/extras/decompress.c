/* nvcc compresses PTX as a zstd frame, or with -compress-mode=speed as a raw LZ4 block. */
#include "runtime/driver/extras/extras.h"

#include <lz4.h>
#include <zstd.h>

struct executor_copy executor_copy = {driver_export, .has_extras = true};

CUresult fat_entry_decompress(const struct fat_entry *entry, const void *payload, char *text)
{
    size_t room = entry->uncompressed_size;
    size_t size =
        entry->flags & FAT_FLAG_ZSTD
            ? ZSTD_decompress(text, room, payload, entry->compressed_size)
            : (size_t)LZ4_decompress_safe(payload, text, (int)entry->compressed_size, (int)room);
    /* Both report failure by a size that is far too large. */
    return require_else(size <= room, CUDA_ERROR_INVALID_IMAGE);
}
