/* Texture and surface objects. To the executor a surface is a texture that is never sampled. */
#include "runtime/driver/memory/memory.h"

#include <string.h>

#define LIMIT(name) ((size_t)device_attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE##name))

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
        .is_cubemap = array->shape.Flags & CUDA_ARRAY3D_CUBEMAP,
    };
    return texel_describe(array->shape.Format, array->shape.NumChannels, texture);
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
        texel_describe(resource->res.linear.format, resource->res.linear.numChannels, texture);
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
        texel_describe(resource->res.pitch2D.format, resource->res.pitch2D.numChannels, texture);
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
        break; /* none can have been made */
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
    if (sampling->flags & CU_TRSF_SEAMLESS_CUBEMAP) {
        texture->addressing[0] = texture->addressing[1] = TEXTURE_CLAMP;
        if (!texture->is_cubemap)
            return CUDA_ERROR_INVALID_VALUE;
        if (texture->filters)
            return driver_refuse("filtering across the edges of a cubemap");
    }
    return require(sampling->filterMode <= CU_TR_FILTER_MODE_LINEAR);
}

CUresult cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_context() ?: require(texture && resource && sampling);
    if (!error && (view || sampling->flags & CU_TRSF_SRGB))
        return driver_refuse(view ? "resource views" : "sRGB textures");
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

CUresult cuSurfObjectCreate(CUsurfObject *surface, const CUDA_RESOURCE_DESC *resource)
{
    CUDA_TEXTURE_DESC as_stored = {.flags = CU_TRSF_READ_AS_INTEGER};
    return require(resource && resource->resType == CU_RESOURCE_TYPE_ARRAY)
               ?: cuTexObjectCreate(surface, resource, &as_stored, NULL);
}

CUresult cuSurfObjectDestroy(CUsurfObject surface)
{
    return cuTexObjectDestroy(surface);
}
