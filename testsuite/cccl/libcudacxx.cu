// libcu++'s vocabulary types, atomics, barriers and pipelines, in kernels.
// REQUIRES: cccl
// RUN: check_program -arch=sm_80 %s
#include "check.h"

#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/chrono>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#if CCCL_VERSION >= 3002000
#include <cuda/stream>
#endif

const int THREADS = 64;

__global__ void vocabulary(int three)
{
    cuda::std::array<int, 4> counted = {1, 2, three, 4}, filled;
    filled.fill(three);
    CHECK(cuda::std::get<2>(counted) == 3 && counted != filled && filled.back() == 3);

    cuda::std::tuple<int, float, char> tuple(three, 2.5f, 7);
    cuda::std::pair<int, float> pair;
    char last;
    cuda::std::tie(pair.first, pair.second, last) = tuple;
    CHECK(tuple == cuda::std::make_tuple(3, 2.5f, char(7)) && pair.second == 2.5f && last == 7);

    cuda::std::complex<float> z(three, 4), square = z * conj(z);
    CHECK(square == 25.0f && fabsf(abs(z) - 5) < 1e-5f && fabsf((square / z).imag() + 4) < 1e-5f);

    CHECK(cuda::std::chrono::milliseconds(cuda::std::chrono::seconds(three)).count() == 3000);
    CHECK(cuda::std::numeric_limits<short>::max() == 32767);
}

__device__ cuda::atomic<int, cuda::thread_scope_device> total;
__device__ cuda::binary_semaphore<cuda::thread_scope_device> lock(1);
__device__ int largest, guarded;

__global__ void atomics(int three)
{
    total.fetch_add(three, cuda::memory_order_relaxed);
    cuda::atomic_ref<int, cuda::thread_scope_block> reference(largest);
    reference.fetch_max(threadIdx.x);
    lock.acquire();
    guarded++;
    lock.release();
    __syncthreads();
    int expected = 3 * THREADS;
    if (threadIdx.x == 0)
        CHECK(total.compare_exchange_strong(expected, 5) && total.load() == 5 &&
              reference.load() == THREADS - 1 && guarded == THREADS);

    // One of the thread's own, as in many of libcu++'s examples.
    cuda::atomic<long long> own(three);
    CHECK(own.exchange(1LL << 40) == 3 && own.load() == 1LL << 40);
}

__device__ int source[THREADS];

__global__ void copies(int three)
{
    __shared__ int tiles[3][THREADS];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    auto block = cooperative_groups::this_thread_block();
    int i = threadIdx.x, other = THREADS - 1 - i;
    if (i == 0)
        init(&barrier, THREADS);
    source[i] = i * three;
    block.sync();
    cuda::memcpy_async(block, tiles[0], source, sizeof source, barrier);
    barrier.arrive_and_wait();
    CHECK(tiles[0][other] == 3 * other);

    auto own = cuda::make_pipeline();
    own.producer_acquire();
    cuda::memcpy_async(&tiles[1][i], &source[other], sizeof(int), own);
    own.producer_commit();
    own.consumer_wait();
    CHECK(tiles[1][i] == 3 * other);
    own.consumer_release();

    auto shared = cuda::make_pipeline(block, &state);
    shared.producer_acquire();
    cuda::memcpy_async(block, tiles[2], source, sizeof source, shared);
    shared.producer_commit();
    shared.consumer_wait();
    CHECK(tiles[2][other] == 3 * other);
    shared.consumer_release();
}

int main()
{
    vocabulary<<<1, 1>>>(3);
    atomics<<<1, THREADS>>>(3);
    copies<<<1, THREADS>>>(3);
#if CCCL_VERSION >= 3002000 // these go straight to the driver
    cuda::stream stream(cuda::device_ref(0));
    vocabulary<<<1, 1, 0, stream.get()>>>(3);
    stream.sync();
    CHECK(stream.is_done());
#endif
    return verdict();
}
