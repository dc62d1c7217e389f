// Texture fetches: each geometry, and each way of narrowing the channels.
#include "check.h"

static cudaTextureObject_t make_texture(cudaResourceDesc resource, cudaTextureFilterMode filter)
{
    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = sampling.addressMode[1] = sampling.addressMode[2] =
        cudaAddressModeClamp;
    sampling.filterMode = filter;
    cudaTextureObject_t texture = 0;
    CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr) == cudaSuccess);
    return texture;
}

template <class Texel> static cudaTextureObject_t linear_texture(Texel second)
{
    Texel texels[2] = {Texel(), second};
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    cudaMalloc(&resource.res.linear.devPtr, sizeof texels);
    cudaMemcpy(resource.res.linear.devPtr, texels, sizeof texels, cudaMemcpyHostToDevice);
    resource.res.linear.desc = cudaCreateChannelDesc<Texel>();
    resource.res.linear.sizeInBytes = sizeof texels;
    return make_texture(resource, cudaFilterModePoint);
}

/* Four texels wide, with x + 10y + 100z in each. */
static cudaTextureObject_t array_texture(size_t height, size_t depth, unsigned flags = 0)
{
    float texels[4][4][4];
    for (int i = 0; i < 64; i++)
        texels[i / 16][i / 4 % 4][i % 4] = i % 4 + 10 * (i / 4 % 4) + 100 * (i / 16);
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(4, height, depth), flags);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(texels, sizeof texels[0][0], 4, 4);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(4, height ? height : 1, depth ? depth : 1);
    copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&copy) == cudaSuccess);
    return make_texture(resource, cudaFilterModeLinear);
}

__global__ void channels(cudaTextureObject_t bytes, cudaTextureObject_t shorts,
                         cudaTextureObject_t ints, cudaTextureObject_t floats)
{
    uchar4 colour = tex1Dfetch<uchar4>(bytes, 1);
    CHECK(colour.x == 1 && colour.y == 2 && colour.z == 3 && colour.w == 255);
    CHECK(tex1Dfetch<short2>(shorts, 1).y == -7 && tex1Dfetch<int>(ints, 1) == -100000);
    float4 vector;
    tex1Dfetch(&vector, floats, 1);
    CHECK(vector.x == 0.5f && vector.w == 3.5f);
}

__global__ void geometries(cudaTextureObject_t line, cudaTextureObject_t plane,
                           cudaTextureObject_t volume, cudaTextureObject_t layers)
{
    CHECK(tex1D<float>(line, 2.5f) == 2 && tex1D<float>(line, 1.75f) == 1.25f);
    CHECK(tex2D<float>(plane, 1.5f, 3.5f) == 31 && tex2D<float>(plane, -9, 2) == 15);
    CHECK(tex3D<float>(volume, 1.5f, 2.5f, 3.5f) == 321);
    CHECK(tex2DLayered<float>(layers, 3.5f, 1, 2) == 208);
}

int main()
{
    channels<<<1, 1>>>(linear_texture(make_uchar4(1, 2, 3, 255)),
                       linear_texture(make_short2(6, -7)), linear_texture(-100000),
                       linear_texture(make_float4(0.5f, 1.5f, 2.5f, 3.5f)));
    geometries<<<1, 1>>>(array_texture(0, 0), array_texture(4, 0), array_texture(4, 4),
                         array_texture(4, 4, cudaArrayLayered));
    return verdict();
}
