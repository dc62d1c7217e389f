// Bit-fields and packed classes hold the bytes that they do on the host, and no access to them is
// misaligned, which the executor would refuse as a GPU does.
#include "../library/check.h"

#include <string.h>

struct Pair {
    int first, second;
};

struct __attribute__((packed)) Packed {
    char tag;
    double number;
    int row[2][3];
    Pair pair;
    unsigned char small : 3;
    long long long_bits : 63;
    int signed_bits : 17;
    bool truth : 1;
};

struct Fields {
    unsigned a : 1, b : 30;
    char between;
    signed char c : 4;
    unsigned long d : 33, : 0, e : 64;
};

struct Both {
    Packed packed[2];
    Fields fields;
    long results[4];
};

__host__ __device__ __noinline__ Pair make_pair(int n)
{
    return {n, -n};
}

__host__ __device__ void fill(Both &both, int n)
{
    Packed &packed = both.packed[n % 2];
    packed.tag = 1;
    packed.number = n / 3.0;
    packed.row[1][n % 3] += n;
    packed.pair = make_pair(n);
    packed.long_bits = -n * 0x123456789abll;
    packed.small = n;
    both.results[0] += packed.signed_bits = 0x1ffff - n;
    packed.truth = n;

    Fields &fields = both.fields;
    fields.between = 'x';
    both.results[1] += (int)fields.a++ + ++fields.c;
    fields.b -= n;
    fields.d = -1l - n;
    fields.e ^= packed.long_bits;
    both.results[2] += (n & 1 ? packed.signed_bits : fields.c) + (fields.b - n < 0) + packed.truth;

    int unaligned;
    memcpy(&unaligned, (int *)((char *)&both + n), sizeof unaligned);
    both.results[3] ^= unaligned;
}

__global__ void kernel(Both *both, int count)
{
    for (int n = 0; n < count; n++)
        fill(*both, n);
    CHECK(both->fields.between == 'x');
}

int main()
{
    static Both host;
    Both *device;
    cudaMallocManaged(&device, sizeof *device);
    memset(device, 0, sizeof *device);
    for (int n = 0; n < 20; n++)
        fill(host, n);
    kernel<<<1, 1>>>(device, 20);
    cudaDeviceSynchronize();
    CHECK(memcmp(&host, device, sizeof host) == 0);
    return verdict();
}
