// The device has each instance of a template that only host code names.
// RUN: check_program -std=c++20 --expt-relaxed-constexpr %s
#include <complex>
#include <cstdio>
#include <functional>

template <class T> using Operation = T (*)(T, T);
template <class T> __device__ T multiply(T a, T b)
{
    return a * b;
}
template <class T> __device__ Operation<T> multiplier = multiply<T>;
namespace tables
{
template <class T, int N> __constant__ T row[N];
}

// Its first two members are of no use to device code, which must still know their sizes.
struct Job {
    std::function<void()> when_done;
    std::complex<double> shift;
    float result;
};

template <float SCALE> __global__ void run(Operation<float> operation, auto *job)
{
    job->result = SCALE * operation(job->shift.real(), job->shift.imag());
}

int main()
{
    Operation<float> operation = nullptr;
    cudaMemcpyFromSymbol(&operation, multiplier<float>, sizeof operation);
    short written[2] = {5, 6}, read[2] = {};
    cudaMemcpyToSymbol(tables::row<short, 2>, written, sizeof written);
    cudaMemcpyFromSymbol(read, tables::row<short, 2>, sizeof read);

    Job *job;
    cudaMallocManaged(&job, sizeof *job);
    new (job) Job{nullptr, {3, 4}};
    run<0.5f><<<1, 1>>>(operation, job);
    puts(cudaDeviceSynchronize() == cudaSuccess && job->result == 6 && read[1] == 6 ? "PASS"
                                                                                    : "FAIL");
}
