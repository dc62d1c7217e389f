// A part of language.cu. Both files have a kernel `area` of their own.
namespace shapes
{
struct Square {
    int side;
};
static __global__ void area(Square square, int *out)
{
    *out = square.side;
}
} // namespace shapes

__global__ void in_other_file(int *out)
{
    shapes::area<<<1, 1>>>({11}, out);
}

extern "C" __global__ void store(int value, int *out);

__device__ void launches_in_other_file(int *out)
{
    store<<<1, 1>>>(12, out);
}
