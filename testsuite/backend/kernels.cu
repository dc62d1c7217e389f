// What the whole compiler makes of the idioms that kernels are written in.
// RUN: ptxcc -ptx %s -o out.ptx && FileCheck %s --implicit-check-not=.local <out.ptx
// clang-format off

// CHECK-LABEL: .entry scale(
// CHECK: .param .u64 .ptr .global .align 1 scale_param_0
// CHECK-NOT: cvta
// CHECK: mul.wide.s32
// CHECK-NOT: mad.wide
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

// A pointer that is also stored stays generic.
// CHECK-LABEL: .entry stores_itself(
// CHECK: .param .u64 stores_itself_param_0
// CHECK: cvta.to.global
extern "C" __global__ void stores_itself(void **p) { *p = p; }

// CHECK-LABEL: .entry next_float(
// CHECK-NOT: mov.b32
// CHECK: ret
extern "C" __global__ void next_float(float *x)
{
    *x = __int_as_float(__float_as_int(*x * 3) + 1) * 5;
}

struct alignas(16) Shorts {
    short at[8];
};

// CHECK-LABEL: .entry eight_shorts(
// CHECK: ld.global.v4.b32
// CHECK-NOT: .global
// CHECK: st.global.v4.b32
extern "C" __global__ void eight_shorts(Shorts *p)
{
    Shorts s = *p;
    for (int i = 0; i < 8; i++)
        s.at[i] *= 3;
    *p = s;
}

// Guarded neighbours share one address.
// CHECK-LABEL: .entry guarded_tile(
// CHECK: ld.global.f32 %f{{[0-9]+}}, [[[BASE:%rd[0-9]+]]]
// CHECK: ld.global.f32 %f{{[0-9]+}}, [[[BASE]]+808]
extern "C" __global__ void guarded_tile(const float *in, float *out, int x, int y, int n)
{
    float sum = 0;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            if (x + i < n && y + j < n)
                sum += in[(x + i) * 100 + (y + j)];
    *out = sum;
}

// CHECK-LABEL: .entry shared_offset(
// CHECK-NOT: cvta
// CHECK: ret
extern "C" __global__ void shared_offset(unsigned *out)
{
    __shared__ float tile[64];
    *out = __cvta_generic_to_shared(&tile[threadIdx.x + 4]);
}

// CHECK-LABEL: .entry narrow_quotient(
// CHECK: div.u32
// CHECK-NOT: div.u64
extern "C" __global__ void narrow_quotient(size_t *out, size_t n) { *out = blockIdx.x / n; }

// The array leaves local memory once the table's values are known.
// CHECK-LABEL: .entry permuted(
extern "C" __global__ void permuted(float *x)
{
    const int order[] = {0, 4, 2, 6, 1, 5, 3, 7};
    float held[8];
    for (int i = 0; i < 8; i++)
        held[i] = x[i];
    for (int i = 0; i < 8; i++)
        x[i] = held[order[i]];
}

// ptxas may unroll a loop that only gathers, but no other that has been unrolled already.
// CHECK-LABEL: .entry total(
// CHECK-NOT: nounroll
// CHECK: @%p{{[0-9]+}} bra $
// CHECK-LABEL: .entry doubled(
// CHECK: nounroll
// CHECK-COUNT-4: st.global
extern "C" __global__ void total(const float *x, float *out, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += x[i];
    *out = sum;
}

extern "C" __global__ void doubled(float *x, int n)
{
    for (int i = 0; i < n; i++)
        x[i] *= 2;
}

// A constant table folds, though the host can name it. One that is not const does not.
// CHECK-LABEL: .entry tables(
// CHECK: ld.const.u32 {{.*}}[settable+4]
// CHECK-NOT: ld.const
// CHECK: add.s32 {{.*}}, 42;
__constant__ const int fixed[] = {1, 42};
__constant__ int settable[] = {1, 2};
extern "C" __global__ void tables(int *out) { *out = settable[1] + fixed[1]; }
