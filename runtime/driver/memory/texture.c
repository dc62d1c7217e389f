/* Arrays and texture objects. A GPU lays an array out in a secret order; here it is rows and slices
 * in an ordinary buffer, which is what the executor's textures read. */
#include "runtime/driver/memory/memory.h"
#include "runtime/driver/work/graph.h"

#include <string.h>

#define LIMIT(name) ((size_t)device_attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE##name))

static CUresult describe_texel(CUarray_format format, unsigned channels, struct texture *texture)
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

static size_t texel_size(const struct texture *texture)
{
    return (size_t)texture->channels * texture->channel_size;
}

/* ---- Arrays ---- */

static bool is_within_limits(const CUDA_ARRAY3D_DESCRIPTOR *shape)
{
    size_t width = shape->Width, height = shape->Height, depth = shape->Depth;
    if (shape->Flags & CUDA_ARRAY3D_LAYERED)
        return width <= LIMIT(2D_LAYERED_WIDTH) && height <= LIMIT(2D_LAYERED_HEIGHT) && depth &&
               depth <= LIMIT(2D_LAYERED_LAYERS);
    if (depth)
        return width <= LIMIT(3D_WIDTH) && height && height <= LIMIT(3D_HEIGHT) &&
               depth <= LIMIT(3D_DEPTH);
    return width <= LIMIT(2D_WIDTH) && height <= LIMIT(2D_HEIGHT);
}

static CUresult check_shape(const CUDA_ARRAY3D_DESCRIPTOR *shape)
{
    enum { KNOWN = CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_SURFACE_LDST | CUDA_ARRAY3D_TEXTURE_GATHER };
    if (shape && shape->Flags & CUDA_ARRAY3D_CUBEMAP) {
        driver_complain("the executor does not support cubemap arrays");
        return CUDA_ERROR_NOT_SUPPORTED;
    }
    return require(shape && shape->Width && !(shape->Flags & ~KNOWN) && is_within_limits(shape));
}

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape)
{
    HOLD_DRIVER_LOCK;
    struct texture texel;
    CUresult error = check_context() ?: capture_check_allocation() ?: require(array);
    error = error ?: check_shape(shape) ?: describe_texel(shape->Format, shape->NumChannels, &texel);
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
    made->texels = (struct region){buffer->address, size.width, size.width * size.height, false};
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

CUresult cuArrayDestroy(CUarray array)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_handle(array, OBJECT_ARRAY) ?: capture_check_allocation();
    if (error)
        return error;
    object_retire(&array->object);
    return buffer_free_when_idle(array->buffer);
}

/* ---- Texture objects ---- */

static CUresult describe_array(CUarray array, struct texture *texture)
{
    if (!object_is(array, OBJECT_ARRAY))
        return CUDA_ERROR_INVALID_HANDLE;
    *texture = (struct texture){
        .address = array->texels.address,
        .extent = {array->shape.Width, array->shape.Height, array->shape.Depth},
        .row_pitch = array->texels.pitch,
        .slice_pitch = array->texels.slice_pitch,
        .is_layered = array->shape.Flags & CUDA_ARRAY3D_LAYERED,
    };
    return describe_texel(array->shape.Format, array->shape.NumChannels, texture);
}

static CUresult check_texels(uint64_t address, size_t size)
{
    return require(address % DEVICE_ALLOCATION_ALIGNMENT == 0 && size &&
                   device_host_view(driver.device, address, size));
}

static CUresult describe_linear(const CUDA_RESOURCE_DESC *resource, struct texture *texture)
{
    size_t size = resource->res.linear.sizeInBytes;
    *texture = (struct texture){resource->res.linear.devPtr, .is_buffer = true};
    CUresult error =
        describe_texel(resource->res.linear.format, resource->res.linear.numChannels, texture);
    if (error)
        return error;
    texture->extent[0] = size / texel_size(texture);
    return require(size / texel_size(texture) <= MAX_LINEAR_TEXELS)
               ?: check_texels(texture->address, size);
}

static CUresult describe_pitched(const CUDA_RESOURCE_DESC *resource, struct texture *texture)
{
    size_t width = resource->res.pitch2D.width, height = resource->res.pitch2D.height;
    size_t pitch = resource->res.pitch2D.pitchInBytes;
    *texture = (struct texture){resource->res.pitch2D.devPtr, {width, height}, .row_pitch = pitch};
    CUresult error =
        describe_texel(resource->res.pitch2D.format, resource->res.pitch2D.numChannels, texture);
    error = error
                ?: require(width && width <= LIMIT(2D_LINEAR_WIDTH) && height &&
                           height <= LIMIT(2D_LINEAR_HEIGHT) && pitch <= LIMIT(2D_LINEAR_PITCH) &&
                           pitch % PITCH_ALIGNMENT == 0 && pitch >= width * texel_size(texture));
    return error
               ?: check_texels(texture->address,
                               (height - 1) * pitch + width * texel_size(texture));
}

static CUresult describe_resource(const CUDA_RESOURCE_DESC *resource, struct texture *texture)
{
    switch (resource->resType) {
    case CU_RESOURCE_TYPE_ARRAY:
        return describe_array(resource->res.array.hArray, texture);
    case CU_RESOURCE_TYPE_LINEAR:
        return describe_linear(resource, texture);
    case CU_RESOURCE_TYPE_PITCH2D:
        return describe_pitched(resource, texture);
    case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY:
        return CUDA_ERROR_NOT_SUPPORTED;
    }
    return CUDA_ERROR_INVALID_VALUE;
}

static CUresult describe_sampling(const CUDA_TEXTURE_DESC *sampling, struct texture *texture)
{
    texture->filters = sampling->filterMode == CU_TR_FILTER_MODE_LINEAR && !texture->is_buffer;
    texture->has_normalized_coordinates =
        sampling->flags & CU_TRSF_NORMALIZED_COORDINATES && !texture->is_buffer;
    texture->reads_normalized = !(sampling->flags & CU_TRSF_READ_AS_INTEGER) &&
                                texture->kind != TEXEL_FLOAT && texture->channel_size < 4;
    memcpy(texture->border, sampling->borderColor, sizeof texture->border);

    for (int axis = 0; axis < 3; axis++) {
        CUaddress_mode mode = sampling->addressMode[axis];
        if (mode > CU_TR_ADDRESS_MODE_BORDER)
            return CUDA_ERROR_INVALID_VALUE;
        /* Wrapping and mirroring need normalised coordinates, and clamp without them. */
        bool is_honoured = texture->has_normalized_coordinates || mode == CU_TR_ADDRESS_MODE_BORDER;
        texture->addressing[axis] = is_honoured ? (enum texture_addressing)mode : TEXTURE_CLAMP;
    }
    return require(sampling->filterMode <= CU_TR_FILTER_MODE_LINEAR);
}

CUresult cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_context() ?: require(texture && resource && sampling);
    if (!error && (view || sampling->flags & CU_TRSF_SRGB)) {
        driver_complain("the executor does not support resource views or sRGB textures");
        return CUDA_ERROR_NOT_SUPPORTED;
    }
    struct texture described;
    uint64_t handle;
    error = error ?: describe_resource(resource, &described) ?: describe_sampling(sampling, &described);
    error = error ?: (CUresult)device_create_texture(driver.device, &described, &handle);
    return error ?: ANSWER(texture, handle);
}

CUresult cuTexObjectDestroy(CUtexObject texture)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_context();
    if (error || !texture)
        return error;
    queue_wait_for_context(context_current());
    return (CUresult)device_destroy_texture(driver.device, texture);
}
