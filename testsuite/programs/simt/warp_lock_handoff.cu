// A spin lock and a producer/consumer inside one warp; both need independent thread scheduling.
#include <cstdio>

constexpr int kRounds = 6;

__global__ void locked_append(const int *in, int *lock, int *ledger)
{
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    __threadfence();
    ledger[0] += 1;
    ledger[1] += in[threadIdx.x];
    __threadfence();
    atomicExch(lock, 0);
}

__device__ void wait_for(int *flag, int value)
{
    while (atomicAdd(flag, 0) != value) {
    }
    __threadfence_block();
}

__device__ void publish(int *flag, int value)
{
    __threadfence_block();
    atomicExch(flag, value);
}

// Each side waits for the other, so running either branch to its end first would hang.
__global__ void handoff(const int *in, int *out)
{
    __shared__ int mailbox[16];
    __shared__ int full[16];
    const int pair = threadIdx.x / 2;
    if (threadIdx.x < 16)
        full[threadIdx.x] = 0;
    __syncwarp();
    if (threadIdx.x % 2 == 0) {
        int digest = 0;
        for (int round = 0; round < kRounds; ++round) {
            wait_for(&full[pair], 1);
            digest = digest * 7 + mailbox[pair];
            publish(&full[pair], 0);
        }
        out[pair] = digest;
    } else {
        for (int round = 0; round < kRounds; ++round) {
            wait_for(&full[pair], 0);
            mailbox[pair] = in[pair + round];
            publish(&full[pair], 1);
        }
    }
}

int main()
{
    int in[32], ledger[2] = {100, 200}, out[16] = {}, sum = 0;
    for (int i = 0; i < 32; ++i) {
        in[i] = i * i % 29 + 1;
        sum += in[i];
    }
    int *d_in, *d_lock, *d_ledger, *d_out;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_lock, sizeof(int));
    cudaMalloc(&d_ledger, sizeof ledger);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemcpy(d_ledger, ledger, sizeof ledger, cudaMemcpyHostToDevice);
    cudaMemset(d_lock, 0, sizeof(int));
    cudaMemset(d_out, 0xa5, sizeof out);
    locked_append<<<1, 32>>>(d_in, d_lock, d_ledger);
    handoff<<<1, 32>>>(d_in, d_out);
    cudaMemcpy(ledger, d_ledger, sizeof ledger, cudaMemcpyDeviceToHost);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    if (ledger[0] != 132 || ledger[1] != 200 + sum) {
        std::printf("ledger: got %d and %d, want 132 and %d\n", ledger[0], ledger[1], 200 + sum);
        return 1;
    }
    for (int pair = 0; pair < 16; ++pair) {
        int want = 0;
        for (int round = kRounds - 1, weight = 1; round >= 0; --round, weight *= 7)
            want += weight * in[pair + round];
        if (out[pair] != want) {
            std::printf("pair %d: got %d, want %d\n", pair, out[pair], want);
            return 1;
        }
    }
    std::puts("PASS");
    return 0;
}
