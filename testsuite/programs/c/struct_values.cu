// Padded structs by value as kernel and function arguments and returns, unions and bit-fields.
#include <stdio.h>

#define N 40

struct Flags {
    unsigned mode : 3;
    signed int delta : 6;
    unsigned count : 13;
};

union Number {
    double real;
    long long whole;
};

struct Item {
    signed char tag;
    union Number value; /* real when tag is negative, whole otherwise */
    short history[3];
    struct Flags flags;
};

__device__ __noinline__ struct Item advance(struct Item item, int step)
{
    item.history[step % 3] += (short)step;
    item.flags.mode += step; /* wraps at 8 and must not disturb its neighbours */
    item.flags.delta -= step / 2;
    item.flags.count++;
    if (step & 1) {
        long long whole = item.value.whole;
        item.tag = -1;
        item.value.real = whole * 0.5;
    } else {
        item.value.whole += step;
    }
    return item;
}

__global__ void evolve(char bias, struct Item seed, short scale, struct Item *out)
{
    int t = threadIdx.x;
    seed.history[t % 2] += (short)(bias * scale); /* each thread changes only its own copy */
    out[2 * t] = advance(seed, t);
    out[2 * t + 1] = seed;
}

int main(void)
{
    struct Item seed = {5, {0}, {10, -20, 30}, {6, -3, 8191}};
    seed.value.whole = 5000000001LL;
    static struct Item out[2 * N];
    struct Item *d_out;
    cudaMalloc((void **)&d_out, sizeof out);
    cudaMemset(d_out, 0xa5, sizeof out);
    evolve<<<1, N>>>(3, seed, -100, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    for (int t = 0; t < N; t++) {
        const struct Item *next = &out[2 * t], *kept = &out[2 * t + 1];
        int ok = t % 2 ? next->tag == -1 && next->value.real == 2500000000.5
                       : next->tag == 5 && next->value.whole == 5000000001LL + t;
        ok = ok && next->flags.mode == (6 + t) % 8 && next->flags.delta == -3 - t / 2;
        ok = ok && next->flags.count == 0 && kept->tag == 5 && kept->value.whole == 5000000001LL;
        ok = ok && kept->flags.mode == 6 && kept->flags.delta == -3 && kept->flags.count == 8191;
        for (int k = 0; k < 3; k++) {
            int base = seed.history[k] - (k == t % 2 ? 300 : 0);
            ok = ok && kept->history[k] == base && next->history[k] == base + (k == t % 3 ? t : 0);
        }
        if (!ok) {
            printf("thread %d: wrong item (tag %d, mode %d, delta %d, count %d)\n", t, next->tag,
                   next->flags.mode, next->flags.delta, next->flags.count);
            return 1;
        }
    }
    printf("PASS\n");
    return 0;
}
