extern "C" __device__ int power(int base, int n)
{
    int result = 1;
    while (n-- > 0)
        result *= base;
    return result;
}
