/* Arrays, and texture and surface objects. This API gives a texel's format as bits for each
 * channel; the driver's gives one format and a number of channels. */
#include "runtime/cudart/cudart.h"
#include "support/array.h"

#include <string.h>

static const struct format {
    CUarray_format name;
    enum cudaChannelFormatKind kind;
    int bits;
} formats[] = {
#define FORMAT(name, texel_kind, kind, size)                                                       \
    {CU_AD_FORMAT_##name, cudaChannelFormatKind##kind, 8 * size},
#include "runtime/driver/memory/formats.def"
};

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

static struct cudaChannelFormatDesc channels_of(CUarray_format name, unsigned count)
{
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++)
        if (format->name == name)
            return cudaCreateChannelDesc(format->bits, count > 1 ? format->bits : 0,
                                         count > 2 ? format->bits : 0, count > 3 ? format->bits : 0,
                                         format->kind);
    return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone);
}

static cudaError_t translate_channels(const struct cudaChannelFormatDesc *channels,
                                      CUarray_format *name, unsigned *count)
{
    *count = channels->w ? 4 : channels->y ? 2 : 1;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        *name = formats[i].name;
        struct cudaChannelFormatDesc candidate = channels_of(*name, *count);
        if (memcmp(&candidate, channels, sizeof candidate) == 0)
            return cudaSuccess;
    }
    return cudaErrorInvalidChannelDescriptor;
}

/* ---- Arrays ---- */

cudaError_t array_shape(cudaArray_const_t array, CUDA_ARRAY3D_DESCRIPTOR *shape, size_t *texel_size)
{
    cudaError_t error = runtime_enter() ?: DRIVER(cuArray3DGetDescriptor, shape, (CUarray)array);
    if (!error && texel_size)
        *texel_size = channels_of(shape->Format, 1).x / 8 * shape->NumChannels;
    return error;
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags)
{
    CUDA_ARRAY3D_DESCRIPTOR shape = {extent.width, extent.height, extent.depth, .Flags = flags};
    cudaError_t error =
        expect(format) ?: translate_channels(format, &shape.Format, &shape.NumChannels);
    return runtime_report(error) ?: FORWARD(cuArray3DCreate, (CUarray *)array, &shape);
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned flags)
{
    return cudaMalloc3DArray(array, format, (struct cudaExtent){width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array)
{
    return array ? FORWARD(cuArrayDestroy, (CUarray)array) : cudaSuccess;
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array)
{
    CUDA_ARRAY3D_DESCRIPTOR shape;
    cudaError_t error = array_shape(array, &shape, NULL);
    if (error)
        return runtime_report(error);
    if (format)
        *format = channels_of(shape.Format, shape.NumChannels);
    if (extent)
        *extent = (struct cudaExtent){shape.Width, shape.Height, shape.Depth};
    if (flags)
        *flags = shape.Flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array)
{
    return runtime_report(expect(format))
               ?: cudaArrayGetInfo(format, NULL, NULL, (cudaArray_t)array);
}

/* ---- Texture and surface objects ---- */

static cudaError_t translate_resource(const struct cudaResourceDesc *resource,
                                      CUDA_RESOURCE_DESC *translated,
                                      struct cudaChannelFormatDesc *channels)
{
    *translated = (CUDA_RESOURCE_DESC){.resType = (CUresourcetype)resource->resType};
    switch (resource->resType) {
    case cudaResourceTypeArray:
        translated->res.array.hArray = (CUarray)resource->res.array.array;
        return cudaGetChannelDesc(channels, resource->res.array.array);
    case cudaResourceTypeLinear:
        *channels = resource->res.linear.desc;
        translated->res.linear.devPtr = (CUdeviceptr)resource->res.linear.devPtr;
        translated->res.linear.sizeInBytes = resource->res.linear.sizeInBytes;
        return translate_channels(channels, &translated->res.linear.format,
                                  &translated->res.linear.numChannels);
    case cudaResourceTypePitch2D:
        *channels = resource->res.pitch2D.desc;
        translated->res.pitch2D.devPtr = (CUdeviceptr)resource->res.pitch2D.devPtr;
        translated->res.pitch2D.width = resource->res.pitch2D.width;
        translated->res.pitch2D.height = resource->res.pitch2D.height;
        translated->res.pitch2D.pitchInBytes = resource->res.pitch2D.pitchInBytes;
        return translate_channels(channels, &translated->res.pitch2D.format,
                                  &translated->res.pitch2D.numChannels);
    case cudaResourceTypeMipmappedArray:
        break; /* none can have been made */
    }
    return cudaErrorInvalidValue;
}

static cudaError_t translate_sampling(const struct cudaTextureDesc *sampling,
                                      const struct cudaChannelFormatDesc *channels,
                                      CUDA_TEXTURE_DESC *translated)
{
    bool is_integer = channels->f != cudaChannelFormatKindFloat;
    bool reads_integers = is_integer && sampling->readMode == cudaReadModeElementType;
    *translated = (CUDA_TEXTURE_DESC){
        .filterMode = (CUfilter_mode)sampling->filterMode,
        .flags = (reads_integers ? CU_TRSF_READ_AS_INTEGER : 0) |
                 (sampling->normalizedCoords ? CU_TRSF_NORMALIZED_COORDINATES : 0) |
                 (sampling->sRGB ? CU_TRSF_SRGB : 0) |
                 (sampling->seamlessCubemap ? CU_TRSF_SEAMLESS_CUBEMAP : 0),
        .maxAnisotropy = sampling->maxAnisotropy,
    };
    memcpy(translated->addressMode, sampling->addressMode, sizeof translated->addressMode);
    memcpy(translated->borderColor, sampling->borderColor, sizeof translated->borderColor);

    if (reads_integers && sampling->filterMode == cudaFilterModeLinear)
        return cudaErrorInvalidFilterSetting;
    return expect_else(!is_integer || reads_integers || channels->x < 32,
                       cudaErrorInvalidNormSetting);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view)
{
    CUDA_RESOURCE_DESC driver_resource;
    CUDA_TEXTURE_DESC driver_sampling;
    struct cudaChannelFormatDesc channels;
    cudaError_t error = expect(resource && sampling);
    error = error ?: translate_resource(resource, &driver_resource, &channels);
    error = error ?: translate_sampling(sampling, &channels, &driver_sampling);
    return runtime_report(error)
               ?: FORWARD(cuTexObjectCreate, texture, &driver_resource, &driver_sampling,
                          (const CUDA_RESOURCE_VIEW_DESC *)view);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture)
{
    return FORWARD(cuTexObjectDestroy, texture);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const struct cudaResourceDesc *resource)
{
    CUDA_RESOURCE_DESC translated;
    struct cudaChannelFormatDesc channels;
    return runtime_report(expect(resource) ?: translate_resource(resource, &translated, &channels))
               ?: FORWARD(cuSurfObjectCreate, surface, &translated);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface)
{
    return FORWARD(cuSurfObjectDestroy, surface);
}
