/* Arrays. A GPU lays one out in a secret order; here it is rows and slices in an ordinary buffer,
 * which is what the executor's textures read. */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

enum { CUBE_FACES = 6 };

CUresult texel_describe(CUarray_format format, unsigned channels, struct texture *texture)
{
    texture->channels = channels;
    switch (format) {
#define FORMAT(name, texel_kind, runtime_kind, size)                                               \
    case CU_AD_FORMAT_##name:                                                                      \
        texture->kind = TEXEL_##texel_kind;                                                        \
        texture->channel_size = size;                                                              \
        return require(channels == 1 || channels == 2 || channels == 4);
#include "runtime/driver/memory/formats.def"
    }
    return CUDA_ERROR_INVALID_VALUE;
}

size_t texel_size(const struct texture *texture)
{
    return (size_t)texture->channels * texture->channel_size;
}

/* The tables of cuArray3DCreate, in the manual. */
static bool is_within_limits(const CUDA_ARRAY3D_DESCRIPTOR *shape)
{
#define LIMIT(name) ((size_t)device_attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_##name))
    size_t width = shape->Width, height = shape->Height, depth = shape->Depth;
    bool is_layered = shape->Flags & CUDA_ARRAY3D_LAYERED;
    if (shape->Flags & CUDA_ARRAY3D_TEXTURE_GATHER)
        return width <= LIMIT(TEXTURE2D_GATHER_WIDTH) && height &&
               height <= LIMIT(TEXTURE2D_GATHER_HEIGHT) && !depth &&
               !(shape->Flags & (CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_CUBEMAP));
    if (shape->Flags & CUDA_ARRAY3D_CUBEMAP)
        return width <= LIMIT(TEXTURECUBEMAP_WIDTH) && height == width && depth &&
               depth % CUBE_FACES == 0 &&
               depth <= (is_layered ? LIMIT(TEXTURECUBEMAP_LAYERED_LAYERS) : CUBE_FACES);
    if (is_layered)
        return width <= LIMIT(TEXTURE2D_LAYERED_WIDTH) &&
               height <= LIMIT(TEXTURE2D_LAYERED_HEIGHT) && depth &&
               depth <= LIMIT(TEXTURE2D_LAYERED_LAYERS);
    if (depth)
        return width <= LIMIT(TEXTURE3D_WIDTH) && height && height <= LIMIT(TEXTURE3D_HEIGHT) &&
               depth <= LIMIT(TEXTURE3D_DEPTH);
    if (!height && shape->Flags & CUDA_ARRAY3D_SURFACE_LDST)
        return width <= LIMIT(SURFACE1D_WIDTH);
    return width <= LIMIT(TEXTURE2D_WIDTH) && height <= LIMIT(TEXTURE2D_HEIGHT);
#undef LIMIT
}

static CUresult check_shape(const CUDA_ARRAY3D_DESCRIPTOR *shape)
{
    enum {
        KNOWN = CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_SURFACE_LDST | CUDA_ARRAY3D_CUBEMAP |
                CUDA_ARRAY3D_TEXTURE_GATHER
    };
    return require(shape && shape->Width && !(shape->Flags & ~KNOWN) && is_within_limits(shape));
}

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape)
{
    HOLD_DRIVER_LOCK;
    struct texture texel;
    CUresult error = check_context() ?: capture_check_allocation() ?: require(array);
    error = error ?: check_shape(shape) ?: texel_describe(shape->Format, shape->NumChannels, &texel);
    if (error)
        return error;

    struct box size = {shape->Width * texel_size(&texel), shape->Height ?: 1, shape->Depth ?: 1};
    struct buffer *buffer;
    error = buffer_create(MEMORY_DEVICE, size.width * size.height * size.depth, &buffer);
    if (error)
        return error;
    CUarray made = object_create(OBJECT_ARRAY, sizeof *made, context_current());
    made->shape = *shape;
    made->buffer = buffer;
    made->size = size;
    made->texels =
        (struct pitched_region){buffer->address, size.width, size.width * size.height, false};
    return ANSWER(array, made);
}

CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape)
{
    if (!shape)
        return CUDA_ERROR_INVALID_VALUE;
    CUDA_ARRAY3D_DESCRIPTOR flat = {shape->Width, shape->Height, .Format = shape->Format,
                                    .NumChannels = shape->NumChannels};
    return cuArray3DCreate(array, &flat);
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array)
{
    HOLD_DRIVER_LOCK;
    return check_handle(array, OBJECT_ARRAY) ?: ANSWER(shape, array->shape);
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *shape, CUarray array)
{
    CUDA_ARRAY3D_DESCRIPTOR all;
    return cuArray3DGetDescriptor(&all, array)
               ?: ANSWER(shape, ((CUDA_ARRAY_DESCRIPTOR){all.Width, all.Height, all.Format,
                                                         all.NumChannels}));
}

CUresult cuArrayDestroy(CUarray array)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_handle(array, OBJECT_ARRAY) ?: capture_check_allocation();
    if (error)
        return error;
    object_retire(&array->object);
    return buffer_free_when_idle(array->buffer);
}
