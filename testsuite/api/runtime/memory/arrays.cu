// Arrays, the copies that reach them, and texture objects.
// RUN: ptxcc -run %s
#include "../expect.h"

const cudaMemcpyKind in = cudaMemcpyHostToDevice, out = cudaMemcpyDeviceToHost;
const char letters[] = "abcdefghijkl";

/* Three rows of four. */
static cudaArray_t array_of_letters()
{
    cudaArray_t array = NULL;
    cudaChannelFormatDesc format = cudaCreateChannelDesc(8, 0, 0, 0, cudaChannelFormatKindUnsigned);
    OK(cudaMallocArray(&array, &format, 4, 3));
    OK(cudaMemcpy2DToArray(array, 0, 0, letters, 4, 4, 3, in));
    return array;
}

static bool holds(cudaArray_t array, const char *text)
{
    char copy[sizeof letters] = "";
    OK(cudaMemcpy2DFromArray(copy, 4, array, 0, 0, 4, 3, out));
    return !strcmp(copy, text);
}

static void test_shapes()
{
    cudaArray_t array = NULL;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float2>(), found;
    cudaChannelFormatDesc uneven = cudaCreateChannelDesc(8, 16, 0, 0, cudaChannelFormatKindSigned);
    cudaExtent extent;
    unsigned flags;
    FAILS(InvalidChannelDescriptor, cudaMallocArray(&array, &uneven, 4, 4));
    FAILS(InvalidValue, cudaMallocArray(&array, &format, 0, 4));
    FAILS(InvalidValue, cudaMalloc3DArray(&array, &format, make_cudaExtent(4, 0, 4)));
    FAILS(MemoryAllocation, cudaMalloc3DArray(&array, &format, {16384, 16384, 16384}));

    OK(cudaMalloc3DArray(&array, &format, {4, 4, 12}, cudaArrayCubemap | cudaArrayLayered));
    FAILS(InvalidValue, cudaMalloc3DArray(&array, &format, {4, 4, 12}, cudaArrayCubemap));
    FAILS(InvalidValue, cudaMalloc3DArray(&array, &format, {4, 5, 6}, cudaArrayCubemap));
    FAILS(InvalidValue, cudaMalloc3DArray(&array, &format, {4, 4, 4}, cudaArrayTextureGather));

    OK(cudaMalloc3DArray(&array, &format, make_cudaExtent(5, 6, 7), cudaArrayLayered));
    OK(cudaArrayGetInfo(NULL, &extent, &flags, array));
    OK(cudaGetChannelDesc(&found, array));
    CHECK(extent.width == 5 && extent.height == 6 && extent.depth == 7);
    CHECK(flags == cudaArrayLayered && found.y == 32 && found.z == 0 && found.f == format.f);
    FAILS(InvalidValue, cudaGetChannelDesc(NULL, array));
    OK(cudaFreeArray(array));
    OK(cudaFreeArray(NULL));
    FAILS(InvalidResourceHandle, cudaFreeArray(array));
    FAILS(InvalidResourceHandle, cudaArrayGetInfo(&found, NULL, NULL, array));
}

static void test_copies()
{
    cudaArray_t array = array_of_letters(), other = array_of_letters();
    char text[8] = "";
    OK(cudaMemcpy2DToArrayAsync(array, 1, 1, "12345", 3, 2, 2, in));
    OK(cudaMemcpy2DArrayToArray(other, 2, 0, array, 1, 1, 2, 2));
    CHECK(holds(array, "abcde12hi45l") && holds(other, "ab12ef45ijkl"));
    OK(cudaMemcpy2DFromArrayAsync(text, 1, array, 3, 0, 1, 3, out));
    OK(cudaDeviceSynchronize());
    CHECK(!strcmp(text, "dhl"));

    OK(cudaMemcpyToArray(array, 3, 0, "UVWXYZ", 6, in));
    OK(cudaMemcpyFromArray(text, array, 2, 1, 5, out));
    CHECK(holds(array, "abcUVWXYZ45l") && !strcmp(text, "XYZ45"));

    FAILS(InvalidValue, cudaMemcpy2DToArray(array, 1, 0, letters, 4, 4, 1, in));
    FAILS(InvalidMemcpyDirection, cudaMemcpy2DToArray(array, 0, 0, letters, 4, 4, 1, out));
    FAILS(InvalidPitchValue, cudaMemcpy2DToArrayAsync(array, 0, 0, letters, 2, 4, 2, in));
    FAILS(InvalidMemcpyDirection, cudaMemcpy2DFromArray(text, 4, array, 0, 0, 4, 1, in));
    FAILS(InvalidPitchValue, cudaMemcpy2DFromArrayAsync(text, 2, array, 0, 0, 4, 2, out));
    FAILS(InvalidValue, cudaMemcpy2DArrayToArray(other, 0, 1, array, 0, 0, 4, 3));
    FAILS(InvalidValue, cudaMemcpyToArray(array, 1, 0, letters, 12, in));
    FAILS(InvalidMemcpyDirection, cudaMemcpyFromArray(text, array, 0, 0, 4, no_direction));
}

static void test_runs_in_streams()
{
    cudaArray_t array = array_of_letters();
    char text[4] = "";
    OK(cudaMemcpyToArrayAsync(array, 3, 0, "XY", 2, in));
    OK(cudaMemcpyFromArrayAsync(text, array, 2, 0, 3, out));
    OK(cudaDeviceSynchronize());
    CHECK(!strcmp(text, "cXY"));
    FAILS(InvalidValue, cudaMemcpyToArrayAsync(array, 4, 0, "X", 1, in));
    FAILS(InvalidValue, cudaMemcpyFromArrayAsync(text, array, 3, 2, 2, out));
}

static void test_boxes()
{
    /* The direction is corrected, since an array can only be on the device. */
    cudaMemcpy3DParms copy = {};
    copy.dstArray = array_of_letters();
    copy.srcPtr = make_cudaPitchedPtr((void *)"XY", 1, 1, 2);
    copy.extent = make_cudaExtent(1, 2, 1);
    copy.kind = cudaMemcpyHostToHost;
    OK(cudaMemcpy3D(&copy));
    CHECK(holds(copy.dstArray, "XbcdYfghijkl"));

    cudaMemcpy3DPeerParms peers = {};
    peers.srcArray = copy.dstArray;
    peers.dstArray = array_of_letters();
    peers.extent = copy.extent;
    OK(cudaMemcpy3DPeer(&peers));
    peers.dstPos.x = 3;
    OK(cudaMemcpy3DPeerAsync(&peers));
    CHECK(holds(peers.dstArray, "XbcXYfgYijkl"));
    peers.srcDevice = no_device;
    FAILS(InvalidDevice, cudaMemcpy3DPeer(&peers));
    FAILS(InvalidValue, cudaMemcpy3DPeerAsync(NULL));
}

__global__ void sample(cudaTextureObject_t texture, int *letter)
{
    *letter = tex2D<unsigned char>(texture, 2.5f, 7.5f);
}

static void test_textures()
{
    cudaResourceDesc resource = {};
    cudaTextureDesc sampling = {};
    cudaTextureObject_t texture = 0;
    int *letter = device_zeros(1);
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array_of_letters();
    sampling.addressMode[1] = cudaAddressModeClamp;
    OK(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    sample<<<1, 1>>>(texture, letter);
    CHECK(fetch(letter) == 'k');
    OK(cudaDestroyTextureObject(texture));
    FAILS(InvalidValue, cudaDestroyTextureObject(texture));

    cudaSurfaceObject_t surface = 0;
    OK(cudaCreateSurfaceObject(&surface, &resource));
    OK(cudaDestroySurfaceObject(surface));
    FAILS(InvalidValue, cudaDestroySurfaceObject(surface));
    FAILS(InvalidValue, cudaCreateSurfaceObject(&surface, NULL));

    size_t width = 0;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    OK(cudaDeviceGetTexture1DLinearMaxWidth(&width, &format, 0));
    CHECK(width >= 1 << 27);
    FAILS(InvalidValue, cudaDeviceGetTexture1DLinearMaxWidth(&width, NULL, 0));

    FAILS(InvalidValue, cudaCreateTextureObject(&texture, NULL, &sampling, NULL));
    sampling.filterMode = cudaFilterModeLinear;
    FAILS(InvalidFilterSetting, cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
}

int main()
{
    test_shapes();
    test_copies();
    test_runs_in_streams();
    test_boxes();
    test_textures();
    return verdict();
}
