/* Makes the image that a form describes, and fills it with scrambled values. */
#include "testsuite/instructions/images.h"

#include "testsuite/instructions/kernels.h"
#include "testsuite/instructions/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 20, HEIGHT = 18, DEPTH = 17, CUBES = 12 };

static const struct format {
    const char *word, *type;
    CUarray_format format;
    bool reads_normalized;
} formats[] = {
    {"half", "f16", CU_AD_FORMAT_HALF, false},
    {"u8", "u8", CU_AD_FORMAT_UNSIGNED_INT8, false},
    {"s16", "s16", CU_AD_FORMAT_SIGNED_INT16, false},
    {"u32", "u32", CU_AD_FORMAT_UNSIGNED_INT32, false},
    {"unorm8", "u8", CU_AD_FORMAT_UNSIGNED_INT8, true},
    {"snorm16", "s16", CU_AD_FORMAT_SIGNED_INT16, true},
    {NULL, "f32", CU_AD_FORMAT_FLOAT, false},
};

static const struct format *format_of(const struct form *form)
{
    struct form comment = {.text = strstr(form->text, "/*")};
    const struct format *format = formats;
    while (format->word && !has(&comment, format->word))
        format++;
    return format;
}

bool uses_image(const struct form *form)
{
    return strstr(form->text, "%image");
}

struct image image_of(const struct form *form)
{
    const struct format *format = format_of(form);
    struct image image = {.dimensions = has(form, "3d")                       ? 3
                                        : has(form, "1d") || has(form, "a1d") ? 1
                                                                              : 2,
                          .is_cube = has(form, "cube") || has(form, "acube"),
                          .channel = type_named(format->type),
                          .reads_normalized = format->reads_normalized};
    bool is_layered = has(form, "a1d") || has(form, "a2d") || has(form, "acube");
    int slices = image.is_cube ? CUBES : DEPTH;
    image.extent[0] = WIDTH;
    image.extent[1] = image.dimensions == 1 ? 1 : image.is_cube ? WIDTH : HEIGHT;
    if (has(form, "private")) {
        image.extent[0] = SCRATCH_SIZE / CHANNELS;
        image.extent[1] = has(form, "2d") ? MOST_BLOCKS * BLOCK_THREADS : BLOCK_THREADS;
        slices = MOST_BLOCKS;
    }
    image.layers = is_layered ? slices : 0;
    image.extent[2] =
        (is_layered || image.dimensions == 3 ? slices : 1) * (image.is_cube ? CUBE_FACES : 1);
    return image;
}

uint64_t image_channel(const struct image *image, const int index[3], int channel)
{
    uint64_t bits = channel + 1;
    for (int i = 0; i < 3; i++) {
        bits = (bits + index[i]) * UINT64_C(0x9e3779b97f4a7c15);
        bits ^= bits >> 29;
    }
    if (image->channel->class == FLOAT)
        return float_bits(image->channel, (double)(bits % 1024) / 1024);
    return low_bits(bits, image->channel->bits);
}

static size_t row_size(const struct image *image)
{
    return (size_t)image->extent[0] * CHANNELS * image->channel->bits / 8;
}

static char *new_texels(const struct image *image)
{
    char *texels = malloc(row_size(image) * image->extent[1] * image->extent[2]), *next = texels;
    const int *extent = image->extent;
    for (int number = 0; number < extent[0] * extent[1] * extent[2]; number++) {
        int row = number / extent[0];
        const int index[] = {number % extent[0], row % extent[1], row / extent[1]};
        for (int channel = 0; channel < CHANNELS; channel++) {
            uint64_t bits = image_channel(image, index, channel);
            next = mempcpy(next, &bits, image->channel->bits / 8);
        }
    }
    return texels;
}

static CUresult create_buffer(const struct form *form, const char *texels,
                              struct image_object *object, CUDA_RESOURCE_DESC *resource)
{
    struct image image = image_of(form);
    CUresult error = cuMemAlloc(&object->buffer, row_size(&image));
    *resource = (CUDA_RESOURCE_DESC){
        CU_RESOURCE_TYPE_LINEAR,
        .res.linear = {object->buffer, format_of(form)->format, CHANNELS, row_size(&image)}};
    return error ? error : cuMemcpyHtoD(object->buffer, texels, row_size(&image));
}

static CUresult create_array(const struct form *form, const char *texels,
                             struct image_object *object, CUDA_RESOURCE_DESC *resource)
{
    struct image image = image_of(form);
    CUDA_ARRAY3D_DESCRIPTOR shape = {
        .Width = image.extent[0],
        .Height = image.dimensions > 1 ? image.extent[1] : 0,
        .Depth = image.extent[2] > 1 ? image.extent[2] : 0,
        .Format = format_of(form)->format,
        .NumChannels = CHANNELS,
        .Flags = (image.layers ? CUDA_ARRAY3D_LAYERED : 0) |
                 (image.is_cube ? CUDA_ARRAY3D_CUBEMAP : 0) |
                 (object->is_surface ? CUDA_ARRAY3D_SURFACE_LDST : 0) |
                 (has(form, "tld4") && has(form, "2d") ? CUDA_ARRAY3D_TEXTURE_GATHER : 0)};
    CUresult error = cuArray3DCreate(&object->array, &shape);
    *resource = (CUDA_RESOURCE_DESC){CU_RESOURCE_TYPE_ARRAY, .res.array = {object->array}};
    CUDA_MEMCPY3D copy = {.srcMemoryType = CU_MEMORYTYPE_HOST,
                          .srcHost = texels,
                          .srcPitch = row_size(&image),
                          .srcHeight = image.extent[1],
                          .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                          .dstArray = object->array,
                          .WidthInBytes = row_size(&image),
                          .Height = image.extent[1],
                          .Depth = image.extent[2]};
    return error ? error : cuMemcpy3D(&copy);
}

static CUDA_TEXTURE_DESC sampling_of(const struct form *form)
{
    CUaddress_mode mode = has(form, "wrap")     ? CU_TR_ADDRESS_MODE_WRAP
                          : has(form, "mirror") ? CU_TR_ADDRESS_MODE_MIRROR
                          : has(form, "border") ? CU_TR_ADDRESS_MODE_BORDER
                                                : CU_TR_ADDRESS_MODE_CLAMP;
    CUDA_TEXTURE_DESC sampling = {
        .addressMode = {mode, mode, mode},
        .filterMode = has(form, "linear") ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT,
        .flags = (has(form, "normalized") ? CU_TRSF_NORMALIZED_COORDINATES : 0) |
                 (format_of(form)->reads_normalized ? 0 : CU_TRSF_READ_AS_INTEGER)};
    memcpy(sampling.borderColor, BORDER_COLOUR, sizeof BORDER_COLOUR);
    return sampling;
}

CUresult image_create(const struct form *form, struct image_object *object)
{
    *object = (struct image_object){.is_surface = has(form, "suld") || has(form, "suq")};
    struct image image = image_of(form);
    char *texels = new_texels(&image);
    CUDA_RESOURCE_DESC resource;
    CUresult error =
        (has(form, "buffer") ? create_buffer : create_array)(form, texels, object, &resource);
    free(texels);
    if (error)
        return error;

    CUDA_TEXTURE_DESC sampling = sampling_of(form);
    unsigned long long handle = 0;
    error = object->is_surface ? cuSurfObjectCreate(&handle, &resource)
                               : cuTexObjectCreate(&handle, &resource, &sampling, NULL);
    object->handle = handle;
    return error;
}

CUresult image_destroy(const struct image_object *object)
{
    CUresult error = object->is_surface ? cuSurfObjectDestroy(object->handle)
                                        : cuTexObjectDestroy(object->handle);
    if (error)
        return error;
    return object->array ? cuArrayDestroy(object->array) : cuMemFree(object->buffer);
}
