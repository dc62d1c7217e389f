// Lambdas inside a kernel: value, reference and init captures, mutable, generic and nested.
#include <algorithm>
#include <iostream>
#include <vector>

constexpr int kRows = 34, kLength = 9, kOutputs = kLength + 3;

template <typename T, int N, typename Less> __device__ void insertion_sort(T (&v)[N], Less less)
{
    for (int i = 1; i < N; ++i) {
        for (int j = i; j > 0 && less(v[j], v[j - 1]); --j) {
            const T moved = v[j];
            v[j] = v[j - 1];
            v[j - 1] = moved;
        }
    }
}

__global__ void rank_by_distance(const int *in, int pivot, int *out)
{
    int row[kLength];
    auto next = [cursor = in + threadIdx.x * kLength]() mutable { return *cursor++; };
    for (int &v : row)
        v = next();

    auto distance = [pivot](int v) { return v < pivot ? pivot - v : v - pivot; };
    pivot = -1000; // the lambda keeps the old value
    insertion_sort(row, [&](int a, int b) { return distance(a) < distance(b); });

    int written = 0;
    auto emit = [&written, base = out + threadIdx.x * kOutputs](int v) { base[written++] = v; };
    for (const auto v : row)
        emit(v);

    auto halve = [](auto v) { return v / 2; };
    emit(halve(row[0]) + static_cast<int>(100 * halve(static_cast<float>(row[0]))));
    auto adder = [=](int a) { return [=](int b) { return a + b + pivot; }; };
    emit(adder(row[1])(row[2]));
    emit([&]() -> int { return written; }());
}

int main()
{
    const int pivot = 6;
    std::vector<int> in(kRows * kLength), out(kRows * kOutputs);
    std::generate(in.begin(), in.end(), [s = 1]() mutable { return (s = s * 29 % 103) - 51; });
    int *d_in, *d_out;
    cudaMalloc(&d_in, in.size() * sizeof(int));
    cudaMalloc(&d_out, out.size() * sizeof(int));
    cudaMemcpy(d_in, in.data(), in.size() * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0xa5, out.size() * sizeof(int));
    rank_by_distance<<<1, kRows>>>(d_in, pivot, d_out);
    cudaMemcpy(out.data(), d_out, out.size() * sizeof(int), cudaMemcpyDeviceToHost);

    for (int r = 0; r < kRows; ++r) {
        std::vector<int> want(in.begin() + r * kLength, in.begin() + (r + 1) * kLength);
        std::stable_sort(want.begin(), want.end(), [=](int a, int b) {
            return (a - pivot) * (a - pivot) < (b - pivot) * (b - pivot);
        });
        want.insert(want.end(),
                    {want[0] / 2 + 50 * want[0], want[1] + want[2] - 1000, kLength + 2});
        const auto [expected, got] = std::mismatch(want.begin(), want.end(), &out[r * kOutputs]);
        if (expected != want.end()) {
            std::cout << "row " << r << ", position " << expected - want.begin() << ": got " << *got
                      << ", want " << *expected << "\n";
            return 1;
        }
    }
    std::cout << "PASS" << std::endl;
    return 0;
}
