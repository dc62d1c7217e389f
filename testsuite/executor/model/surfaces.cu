// A bad access to a surface or a texture is a fault, and the checkers see a surface's texels.
// RUN: ptxcc %s -o program
// RUN: ptxrun --check ./program inside | grep -x 'no error'
// RUN: ptxrun ./program outside 2>&1 | FileCheck %s --check-prefix=CHECK-OUTSIDE
// RUN: ptxrun ./program odd 2>&1 | FileCheck %s --check-prefix=CHECK-ODD
// RUN: ptxrun ./program stale 2>&1 | FileCheck %s --check-prefix=CHECK-STALE
// RUN: not ptxrun --check ./program racing 2>&1 | FileCheck %s --check-prefix=CHECK-RACING
#include <stdio.h>
#include <string.h>

// CHECK-OUTSIDE: surfaces.cu:[[@LINE+7]]:{{.*}} 4 bytes at (128,0,0) are outside a surface of 128 bytes by 2 by 1
// CHECK-OUTSIDE: thread (16,0,0)
// CHECK-ODD: error: misaligned address: 4-byte store
// CHECK-STALE: is not a texture or surface object
// CHECK-RACING: error: race: write
__global__ void fill(cudaSurfaceObject_t surface, int step)
{
    asm volatile("sust.b.2d.b32.trap [%0, {%1, %2}], {%3};" ::"l"(surface),
                 "r"(step * (int)threadIdx.x), "r"(blockIdx.x), "r"(threadIdx.x));
}

int main(int, char **arguments)
{
    auto is = [&](const char *name) { return strcmp(arguments[1], name) == 0; };
    cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaSurfaceObject_t surface;
    cudaMallocArray(&resource.res.array.array, &format, 32, 2, cudaArraySurfaceLoadStore);
    cudaCreateSurfaceObject(&surface, &resource);
    if (is("stale"))
        cudaDestroySurfaceObject(surface);

    fill<<<2, 32>>>(surface, is("outside") ? 8 : is("odd") ? 2 : is("racing") ? 0 : 4);
    puts(cudaGetErrorString(cudaDeviceSynchronize()));
    cudaFreeArray(resource.res.array.array);
}
