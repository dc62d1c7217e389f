// What the whole compiler makes of the idioms that kernels are written in.
// RUN: ptxcc -ptx %s -o out.ptx && FileCheck %s --implicit-check-not=.local <out.ptx
// clang-format off

// CHECK-LABEL: .entry scale(
// CHECK: mad.wide.s32
// CHECK: ld.global.nc.v4.f32
// CHECK-COUNT-4: fma.rn.f32
// CHECK: st.global.v4.f32
extern "C" __global__ void scale(const float4 *__restrict__ in, float4 *__restrict__ out, float k)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 v = in[i];
    out[i] = make_float4(v.x * k + 1, v.y * k + 1, v.z * k + 1, v.w * k + 1);
}

// A struct that is copied whole is loaded whole, but a member that is not read is not touched.
// CHECK-LABEL: .entry three_of_four(
// CHECK: ld.global.v4.f32
// CHECK-NOT: .v4
// CHECK: ret
extern "C" __global__ void three_of_four(const float4 *a, const float4 *b, float *out)
{
    float4 v = *a;
    *out = v.x + v.y + v.z + b->x + b->y + b->z;
}

struct Filter {
    float weights[16];
    __device__ float at(int i) const { return weights[i]; }
};
__device__ float weigh(Filter filter, int i) { return filter.at(i); }

// CHECK-LABEL: .entry by_value(
// CHECK: ld.param.f32 %f{{[0-9]+}}, [%rd
extern "C" __global__ void by_value(Filter filter, float *out) { *out = weigh(filter, threadIdx.x); }

// CHECK-LABEL: .entry lookup(
// CHECK: ld.{{global|const}}
extern "C" __global__ void lookup(int *out)
{
    const int primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
    *out = primes[threadIdx.x];
}

// CHECK-LABEL: .entry warp_sum(
// CHECK-NOT: bra
// CHECK: shfl.sync.down.b32 %f{{[0-9]+}}, %f{{[0-9]+}}, 16, 31, -1;
// CHECK-COUNT-4: shfl.sync.down
extern "C" __global__ void warp_sum(float *data)
{
    float sum = data[threadIdx.x];
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        sum += __shfl_down_sync(~0u, sum, offset);
    data[threadIdx.x] = sum;
}

// CHECK-LABEL: .entry flag(
// CHECK-NOT: %rs{{[0-9]}}
// CHECK: ret
extern "C" __global__ void flag(const int *keys, int n, int *out)
{
    bool found = false;
    for (int i = 0; i < n; i++) {
        if (keys[i] == n)
            found = true;
    }
    if (found)
        *out = 1;
}

// CHECK-LABEL: .entry range_for(
// CHECK-NOT: bra
// CHECK: ret
extern "C" __global__ void range_for(float *data)
{
    float values[6];
    for (float &value : values)
        value = *data++;
    for (const float *at = values; at < values + 6; at += 2)
        *data++ = at[0] * at[1];
}

struct Shape {
    __device__ virtual float area() const = 0;
};
struct Square : Shape {
    float side;
    __device__ Square(float side) : side(side) {}
    __device__ float area() const override { return side * side; }
};
__device__ float halved(float x) { return x / 2; }
__device__ float apply(float (*function)(float), const Shape &shape) { return function(shape.area()); }

// CHECK-LABEL: .entry known_targets(
// CHECK-NOT: call
// CHECK: ret
extern "C" __global__ void known_targets(float *data) { *data = apply(halved, Square(*data)); }
