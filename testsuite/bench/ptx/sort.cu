// A program that is mostly Thrust: one radix sort and one merge sort.
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

struct ByLastDigit {
    __host__ __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

int main()
{
    thrust::device_vector<int> values(20000);
    thrust::sequence(values.rbegin(), values.rend());
    thrust::sort(values.begin(), values.end());
    thrust::stable_sort(values.begin(), values.end(), ByLastDigit());
    return values[1] != 10;
}
