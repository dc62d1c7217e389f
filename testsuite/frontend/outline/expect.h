// EXPECT waits for the launches before it, and compares a value with the right one.
#include <cstdio>

static int failures;

#define EXPECT(value, right) (cudaDeviceSynchronize(), expect(value, right, __LINE__))

static void expect(double value, double right, int line)
{
    cudaError_t status = cudaGetLastError();
    if (status != cudaSuccess || value != right) {
        printf("line %d: %g is not %g, %s\n", line, value, right, cudaGetErrorName(status));
        failures++;
    }
}

static int finish()
{
    puts(failures ? "FAIL" : "PASS");
    return failures;
}
