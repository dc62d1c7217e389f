// Inlining all of this would copy a function 2^40 times, and unrolling it a loop's body 10^12
// times.
// RUN: ptxcc -ptx %s -o out.ptx && [ "$(wc -l <out.ptx)" -lt 1000000 ]

template <int Depth> __device__ __forceinline__ unsigned twice(unsigned x)
{
    if constexpr (Depth == 0)
        return x * x + 1;
    else
        return twice<Depth - 1>(twice<Depth - 1>(x));
}

__global__ void calls(unsigned *data)
{
    *data = twice<40>(*data);
}

__global__ void loops(unsigned *data)
{
#pragma unroll
    for (int i = 0; i < 1000; i++) {
#pragma unroll
        for (int j = 0; j < 1000; j++) {
#pragma unroll 1000000
            for (int k = 0; k < 1000000; k++)
                data[k] += i * j;
        }
    }
}
