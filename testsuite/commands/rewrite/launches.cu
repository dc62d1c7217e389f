// Every way of writing a launch. Each adds its own bit, so a lost one shows in the total.
#include <stdio.h>

__global__ void mark(unsigned long long *seen, int bit);
void __global__ mark(unsigned long long *seen, int bit)
{
    *seen |= 1ull << bit;
}

static __global__ void unnamed(unsigned long long *seen, int, const float *, int (*)[2],
                               int bit = 5)
{
    *seen |= 1ull << bit;
}

namespace outer
{
namespace
{
__global__ __launch_bounds__(32, 1) void hidden(unsigned long long *__restrict__ seen, int bit)
{
    *seen |= 1ull << bit;
}
} // namespace
} // namespace outer

extern "C" __global__ void plain(unsigned long long *seen, unsigned bit)
{
    *seen |= 1ull << bit;
}

__global__ void nothing(void) {}

typedef void (*Kernel)(unsigned long long *, int);

struct Launcher {
    Kernel kernel;
    Kernel get() const { return kernel; }
    void launch(unsigned long long *seen, int bit) { this->kernel<<<1, 1>>>(seen, bit); }
};

#define CHECKED(call) ((call), cudaGetLastError())
#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

static void in_return(unsigned long long *seen, int bit)
{
    return ::mark<<<1, 1>>>(seen, bit);
}

// clang-format off
int main()
{
    unsigned long long *seen;
    cudaMallocManaged(&seen, sizeof *seen);
    *seen = 0;
    const char *text = "mark<<<1, 1>>>(seen, 63)"; // mark<<<1, 1>>>(seen, 63)
    Kernel pointer = mark, table[] = {0, &mark};
    Launcher launcher = {mark}, *indirect = &launcher;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    int two = 2;

    mark<<<1, 1>>>(seen, 0);
    mark << <1, 1 >> > (seen, 1);
    mark < < < 1, 1 > > > (seen, 2);
    mark
        <<<dim3(1, 1),
           1'0>>>
        (seen,
         3);
    mark<<<two >> 1, two > 1 ? 1 : 0, 0, stream>>>(seen, 4);
    unnamed<<<1, 1>>>(seen, 0, NULL, 0);
    outer::hidden<<<1, 1>>>(seen, 6);
    plain<<<{1, 1}, 1>>>(seen, 7);
    if (two == 2) mark<<<1, 1>>>(seen, 8); else mark<<<1, 1>>>(seen, 62);
    if (two == 2) (*pointer)<<<1, 1>>>(seen, 9);
    if (two != 2) ; else ::mark<<<1, 1>>>(seen, 10);
    for (int i = 0; i < 1; i++) table[i + 1]<<<1, 1>>>(seen, 11);
    indirect->get()<<<1, 1>>>(seen, 12);
    launcher.kernel<<<1, 1>>>(seen, 13);
    launcher.launch(seen, 14);
    CHECKED((mark<<<1, 1>>>(seen, 15)));
    LAUNCH(mark, seen, 16);
    in_return(seen, 17);
    mark<<<1, 1>>>(seen, 18), mark<<<1, 1>>>(seen, 19);
    mark<<<1, 1>>>(seen, (mark<<<1, 1>>>(seen, 20), 21));
    [&] { mark<<<1, static_cast<unsigned>(1)>>>(seen, 22); }();
    switch (two) { case 2: mark<<<1, 1>>>(seen, 23); }
    (two ? pointer : table[0])<<<1, 1>>>(seen, 24);
    nothing<<<1, 1>>>();

    int bit = 25;
    void *arguments[] = {&seen, &bit};
    cudaLaunchKernel((void *)mark, 1, 1, arguments);

    cudaError_t status = cudaDeviceSynchronize();
    printf("%llx\n", *seen);
    puts(status == cudaSuccess && *seen == (1ull << 26) - 1 && text[4] == '<' ? "PASS" : "FAIL");
}
