// Textures and surfaces: each geometry, and each way of narrowing the channels.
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
static cudaResourceDesc numbered_array(size_t height, size_t depth, unsigned flags)
{
    float texels[12][4][4];
    for (int i = 0; i < 12 * 16; i++)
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
    return resource;
}

static cudaTextureObject_t array_texture(size_t height, size_t depth, unsigned flags = 0)
{
    return make_texture(numbered_array(height, depth, flags), cudaFilterModeLinear);
}

static cudaSurfaceObject_t array_surface(size_t height, size_t depth, unsigned flags = 0)
{
    cudaResourceDesc resource = numbered_array(height, depth, flags | cudaArraySurfaceLoadStore);
    cudaSurfaceObject_t surface = 0;
    CHECK(cudaCreateSurfaceObject(&surface, &resource) == cudaSuccess);
    return surface;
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

/* The faces are +x, -x, +y, -y, +z and -z, and the middle of one blends four texels. */
__global__ void cubes(cudaTextureObject_t cube, cudaTextureObject_t two_cubes,
                      cudaTextureObject_t plane)
{
    CHECK(texCubemap<float>(cube, 0, -3, 0) == 316.5f);
    CHECK(texCubemap<float>(cube, 1, 0.75f, -0.25f) == 2);
    CHECK(texCubemapLayered<float>(two_cubes, 0, 0, 1, 1) == 1016.5f);
    float4 corners = tex2Dgather<float4>(plane, 2, 1);
    CHECK(corners.x == 11 && corners.y == 12 && corners.z == 2 && corners.w == 1);
}

__global__ void surfaces(cudaSurfaceObject_t line, cudaSurfaceObject_t lines,
                         cudaSurfaceObject_t plane, cudaSurfaceObject_t volume,
                         cudaSurfaceObject_t cube)
{
    CHECK(surf1Dread<float>(line, 8) == 2 && surf1DLayeredread<float>(lines, 4, 2) == 201);
    CHECK(surf3Dread<float2>(volume, 8, 1, 3).y == 313 && surf2Dread<float4>(plane, 0, 2).w == 23);
    CHECK(surfCubemapread<float>(cube, 4, 2, 5) == 521);
    CHECK(surf2Dread<float>(plane, 4, 9, cudaBoundaryModeClamp) == 31);
    CHECK(surf2Dread<float>(plane, 4, 9, cudaBoundaryModeZero) == 0);

    surf2Dwrite(make_uchar4(1, 2, 3, 4), plane, 4, 1);
    surf2Dwrite((signed char)-1, plane, 4, 1);
    surf2Dwrite((short)0x0506, plane, 6, 1);
    surf2Dwrite(9, plane, 16, 0, cudaBoundaryModeZero);
    __threadfence();
    unsigned word;
    surf2Dread(&word, plane, 4, 1);
    CHECK(word == 0x050602ff && surf2Dread<char2>(plane, 4, 1).x == -1);
    CHECK(surf2Dread<float>(plane, 0, 1) == 10);
}

int main()
{
    channels<<<1, 1>>>(linear_texture(make_uchar4(1, 2, 3, 255)),
                       linear_texture(make_short2(6, -7)), linear_texture(-100000),
                       linear_texture(make_float4(0.5f, 1.5f, 2.5f, 3.5f)));
    geometries<<<1, 1>>>(array_texture(0, 0), array_texture(4, 0), array_texture(4, 4),
                         array_texture(4, 4, cudaArrayLayered));
    cubes<<<1, 1>>>(array_texture(4, 6, cudaArrayCubemap),
                    array_texture(4, 12, cudaArrayCubemap | cudaArrayLayered),
                    array_texture(4, 0, cudaArrayTextureGather));
    surfaces<<<1, 1>>>(array_surface(0, 0), array_surface(0, 4, cudaArrayLayered),
                       array_surface(4, 0), array_surface(4, 4),
                       array_surface(4, 6, cudaArrayCubemap));
    return verdict();
}
