/* Finds the PTX in an image: plain text, a fat binary, or the output of our own cuLinkComplete.
 *
 * That output is LINKED_MAGIC, then a name, the assembler's options and a text for each module,
 * then an empty name. Each of these strings ends in a NUL.
 */
#include "runtime/driver/code/code.h"
#include "runtime/driver/extras/extras.h"
#include "support/fat_binary.h"

#include <elf.h>
#include <string.h>

#define LINKED_MAGIC "\x7fptxcc linked modules, version 2"

enum { MAX_UNCOMPRESSED_SIZE = 1 << 30 };

/* Of the assembler's options, only one changes a result. */
static void add_text(struct text_list *list, const char *name, const char *options,
                     const char *text, size_t size)
{
    bool forbids_contraction = strstr(options, "-fmad false") || strstr(options, "-fmad=false");
    ARRAY_PUSH(&list->arena, &list->texts,
               (struct ptx_text){name, text, strnlen(text, size), forbids_contraction});
}

static CUresult refuse_machine_code(void)
{
    driver_complain(
        "this device code holds no PTX, only a GPU's machine code; rebuild it with PTX, "
        "as in 'nvcc -arch=sm_80' or '-gencode arch=compute_80,code=compute_80'");
    return CUDA_ERROR_NO_BINARY_FOR_GPU;
}

/* The lower, the better. We run any PTX, but prefer what a GPU of our capability would take: the
 * newest that is not too new, and none that is tied to one family of GPUs. */
static uint64_t unsuitability(const struct fat_entry *entry)
{
    uint64_t ours = DEVICE_CAPABILITY_MAJOR * 10 + DEVICE_CAPABILITY_MINOR;
    uint64_t distance =
        entry->architecture <= ours ? ours - entry->architecture : entry->architecture;
    return 2 * distance + ((entry->flags & (FAT_FLAG_ONE_GPU | FAT_FLAG_ONE_FAMILY)) != 0);
}

/* They lie in the entry's header. */
static const char *options_of(struct arena *arena, const struct fat_entry *entry,
                              const char *payload)
{
    const char *header = payload - entry->header_size;
    struct fat_options options;
    if (!entry->options_offset || entry->options_offset > entry->header_size - sizeof options)
        return "";
    memcpy(&options, header + entry->options_offset, sizeof options);
    bool fits = (uint64_t)options.offset + options.size <= entry->header_size;
    return fits ? arena_substring(arena, header + options.offset, options.size) : "";
}

static CUresult unpack_entry(struct text_list *list, const struct fat_entry *entry,
                             const char *payload, const char *name)
{
    const char *options = options_of(&list->arena, entry, payload);
    if (!(entry->flags & (FAT_FLAG_LZ4 | FAT_FLAG_ZSTD))) {
        add_text(list, name, options, payload, entry->padded_size);
        return CUDA_SUCCESS;
    }
    if (entry->compressed_size > entry->padded_size ||
        entry->uncompressed_size > MAX_UNCOMPRESSED_SIZE)
        return CUDA_ERROR_INVALID_IMAGE;
    char *text = arena_allocate(&list->arena, entry->uncompressed_size + 1);
    CUresult error = fat_entry_decompress(entry, payload, text);
    add_text(list, name, options, text, entry->uncompressed_size);
    return error;
}

static CUresult unpack_fat_binary(struct text_list *list, const char *image, size_t size,
                                  const char *name)
{
    struct fat_header header;
    if (size < sizeof header)
        return CUDA_ERROR_INVALID_IMAGE;
    memcpy(&header, image, sizeof header);
    if (header.header_size > size || header.entries_size > size - header.header_size)
        return CUDA_ERROR_INVALID_IMAGE;

    struct fat_entry entry, best = {0};
    const char *next = image + header.header_size, *best_payload = NULL;
    for (size_t left = header.entries_size; left >= sizeof entry;) {
        memcpy(&entry, next, sizeof entry);
        if (entry.header_size < sizeof entry || entry.header_size > left ||
            entry.padded_size > left - entry.header_size)
            return CUDA_ERROR_INVALID_IMAGE;
        if (entry.kind == FAT_ENTRY_PTX &&
            (!best_payload || unsuitability(&entry) < unsuitability(&best))) {
            best = entry;
            best_payload = next + entry.header_size;
        }
        next += entry.header_size + entry.padded_size;
        left -= entry.header_size + entry.padded_size;
    }
    return best_payload ? unpack_entry(list, &best, best_payload, name) : refuse_machine_code();
}

/* Steps over the next string, and returns it; or returns NULL if the image ends first. */
static const char *take_string(const char **next, size_t *left)
{
    const char *string = *next;
    size_t length = strnlen(string, *left);
    if (length == *left)
        return NULL;
    *next += length + 1;
    *left -= length + 1;
    return string;
}

static CUresult unpack_linked(struct text_list *list, const char *next, size_t left)
{
    take_string(&next, &left);
    for (const char *name; (name = take_string(&next, &left));) {
        if (!*name)
            return CUDA_SUCCESS;
        const char *options = take_string(&next, &left);
        const char *text = take_string(&next, &left);
        if (text)
            add_text(list, name, options, text, IMAGE_SIZE_UNKNOWN);
    }
    return CUDA_ERROR_INVALID_IMAGE;
}

/* The magic holds no NUL, so the comparison stops at the end of a short text. */
static bool starts_with(const void *image, size_t size, const void *magic, size_t magic_size)
{
    return size >= magic_size && strncmp(image, magic, magic_size) == 0;
}

CUresult image_unpack(struct text_list *list, const void *image, size_t size, const char *name)
{
    static const uint32_t wrapper_magic = FAT_WRAPPER_MAGIC, fat_magic = FAT_BINARY_MAGIC;
    if (size == IMAGE_SIZE_UNKNOWN &&
        starts_with(image, size, &wrapper_magic, sizeof wrapper_magic))
        image = ((const struct fat_wrapper *)image)->fat_binary;

    if (starts_with(image, size, &fat_magic, sizeof fat_magic))
        return unpack_fat_binary(list, image, size, name);
    if (starts_with(image, size, LINKED_MAGIC, strlen(LINKED_MAGIC)))
        return unpack_linked(list, image, size);
    if (starts_with(image, size, ELFMAG, SELFMAG))
        return refuse_machine_code();
    add_text(list, name, "", image, size);
    return CUDA_SUCCESS;
}

static const char *packed_options(const struct ptx_text *text)
{
    return text->forbids_contraction ? "--fmad false" : "";
}

void *image_pack(struct text_list *list, size_t *size)
{
    *size = sizeof LINKED_MAGIC + 1;
    ARRAY_FOR_EACH(text, &list->texts)
        *size += strlen(text->name) + 1 + strlen(packed_options(text)) + 1 + text->size + 1;

    char *image = arena_allocate(&list->arena, *size);
    char *next = stpcpy(image, LINKED_MAGIC) + 1;
    ARRAY_FOR_EACH(text, &list->texts) {
        next = stpcpy(next, text->name) + 1;
        next = stpcpy(next, packed_options(text)) + 1;
        next = (char *)mempcpy(next, text->text, text->size) + 1;
    }
    return image;
}
