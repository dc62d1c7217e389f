// libcu++, and CUB's block and warp algorithms, compiled by NVRTC.
// REQUIRES: cccl
// RUN: ptxcc %s -lnvrtc -lcuda -o program
// RUN: ./program $(grep -oe '-I[^ ]*' <<<"${NVCC_APPEND_FLAGS:-}")
#include "../nvrtc/rtc.h"

const char libcudacxx[] = R"(
#include <cuda/atomic>
#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
namespace lib = cuda::std;
template <class T> __global__ lib::enable_if_t<lib::is_integral<T>::value> k(T *out)
{
    lib::array<lib::uint64_t, 2> pair = {{1, 2}};
    auto all = lib::make_tuple(pair[1], lib::complex<float>(0, 3) * lib::complex<float>(0, -1));
    T each = lib::get<0>(all) + lib::get<1>(all).real() + lib::numeric_limits<signed char>::max();
    reinterpret_cast<cuda::atomic<T, cuda::thread_scope_block> *>(out)->fetch_add(each);
})";

const char cub[] = R"(
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
template <int Threads> __global__ void k(int *out)
{
    using Sort = cub::BlockRadixSort<int, Threads, 1>;
    using Scan = cub::BlockScan<int, Threads>;
    using Reduce = cub::BlockReduce<float, Threads>;
    __shared__ typename Sort::TempStorage sorting;
    __shared__ typename Scan::TempStorage scanning;
    __shared__ typename Reduce::TempStorage reducing;
    __shared__ typename cub::WarpScan<int>::TempStorage warp_scanning[Threads / 32];
    __shared__ typename cub::WarpReduce<int>::TempStorage warp_reducing[Threads / 32];

    int items[1], lane, warp = threadIdx.x / 32;
    cub::BlockLoad<int, Threads, 1>().Load(out, items);
    items[0] += Threads - threadIdx.x;
    Sort(sorting).Sort(items);
    Scan(scanning).InclusiveSum(items, items);
    cub::WarpScan<int>(warp_scanning[warp]).ExclusiveSum(1, lane);
    int in_warp = cub::WarpReduce<int>(warp_reducing[warp]).Sum(lane);
    float total = Reduce(reducing).Sum(0.5f);
    if (threadIdx.x == 0)
        items[0] += in_warp + total;
    cub::BlockStore<int, Threads, 1>().Store(out, items);
})";

int main(int argc, char **argv)
{
    Words options(argv + 1, argv + argc);
    Compiled compiled = accepts(libcudacxx, options, {"k<int>"});
    CHECK(compiled.log.empty() && run(compiled, 4)[0] == 4 * (2 + 3 + 127));

    std::vector<int> sums = run(accepts(cub, options, {"k<64>"}), 64);
    CHECK(sums[0] == 1 + 496 + 32);
    for (int i = 2; i <= 64; i++)
        CHECK(sums[i - 1] == i * (i + 1) / 2);
    return verdict();
}
