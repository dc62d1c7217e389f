// Collatz steps, digit sums and modular powers, in 64 bits.
// LAUNCH: --grid 4 --block 128 1000003 u64[512]
extern "C" __global__ void number_theory(unsigned long long modulus, unsigned long long *out)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x, steps = 0, digits = 0;
    for (unsigned long long n = id + 1; n != 1; steps++)
        n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    for (int rest = id * 7919; rest > 0; rest /= 10)
        digits += rest % 10;
    unsigned long long power = 1, base = id + 2;
    for (int exponent = steps + digits; exponent; exponent >>= 1) {
        if (exponent & 1)
            power = power * base % modulus;
        base = base * base % modulus;
    }
    out[id] = power;
}
