// Device math within the documented ULP bounds, on managed memory, in streams ordered by an event.
#include <cmath>
#include <cstdio>

constexpr int kCount = 128, kFunctions = 5;

__global__ void prepare(float *x, float step)
{
    x[threadIdx.x] = (threadIdx.x + 1) * step;
}

__global__ void single_precision(const float *x, float exponent, float *out)
{
    const float v = x[threadIdx.x];
    float *r = out + threadIdx.x * kFunctions;
    r[0] = sinf(v);
    r[1] = expf(v);
    r[2] = logf(v);
    r[3] = powf(v, exponent);
    r[4] = sqrtf(v);
}

__global__ void double_precision(const float *x, double exponent, double *out)
{
    const double v = x[threadIdx.x];
    double *r = out + threadIdx.x * kFunctions;
    r[0] = sin(v);
    r[1] = exp(v);
    r[2] = log(v);
    r[3] = pow(v, exponent);
    r[4] = sqrt(v);
}

// True when got is at most ulps representable values away from the rounded exact result.
template <typename T> bool within(T got, long double exact, int ulps)
{
    T value = static_cast<T>(exact);
    for (int i = 0; i < ulps; ++i)
        value = std::nextafter(value, got);
    return value == got;
}

int main()
{
    float *x, *singles;
    double *doubles;
    if (cudaMallocManaged(&x, kCount * sizeof(float)) != cudaSuccess ||
        cudaMallocManaged(&singles, kCount * kFunctions * sizeof(float)) != cudaSuccess ||
        cudaMallocManaged(&doubles, kCount * kFunctions * sizeof(double)) != cudaSuccess) {
        std::puts("cudaMallocManaged failed");
        return 1;
    }
    for (int i = 0; i < kCount * kFunctions; ++i)
        doubles[i] = singles[i] = x[i % kCount] = NAN;

    cudaStream_t first, second;
    cudaEvent_t ready, done;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&ready);
    cudaEventCreate(&done);
    prepare<<<1, kCount, 0, first>>>(x, 0.34375f);
    cudaEventRecord(ready, first);
    cudaStreamWaitEvent(second, ready, 0);
    double_precision<<<1, kCount, 0, second>>>(x, -2.75, doubles);
    single_precision<<<1, kCount, 0, first>>>(x, -2.75f, singles);
    cudaEventRecord(done, second);
    cudaEventSynchronize(done);
    cudaStreamSynchronize(first);
    float elapsed = -1.0f;
    if (cudaEventElapsedTime(&elapsed, ready, done) != cudaSuccess || elapsed < 0.0f) {
        std::printf("bad elapsed time %f\n", elapsed);
        return 1;
    }

    const char *names[kFunctions] = {"sin", "exp", "log", "pow", "sqrt"};
    const int single_ulps[kFunctions] = {2, 2, 1, 4, 0}, double_ulps[kFunctions] = {2, 1, 1, 2, 0};
    for (int i = 0; i < kCount * kFunctions; ++i) {
        const int f = i % kFunctions;
        const long double v = (i / kFunctions + 1) * 0.34375L;
        const long double exact[] = {sinl(v), expl(v), logl(v), powl(v, -2.75L),
                                     std::sqrt(double(v))};
        if (!within(singles[i], exact[f], single_ulps[f]) ||
            !within(doubles[i], exact[f], double_ulps[f])) {
            std::printf("%s(%Lg): got %.9g and %.17g, want %.20Lg\n", names[f], v, singles[i],
                        doubles[i], exact[f]);
            return 1;
        }
    }
    cudaStreamDestroy(first);
    cudaStreamDestroy(second);
    std::puts("PASS");
    return 0;
}
