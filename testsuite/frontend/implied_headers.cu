// A library's header may count on what nvcc includes implicitly, here <utility>.
#include <cstdio>

# 1 "library.h" 1 3
namespace lib
{
using ::std::forward;
}
# 10 "implied_headers.cu" 2

__global__ void kernel()
{
    printf(lib::forward<int>(1) == 1 ? "PASS\n" : "FAIL\n");
}

int main()
{
    kernel<<<1, 1>>>();
    cudaDeviceSynchronize();
}
