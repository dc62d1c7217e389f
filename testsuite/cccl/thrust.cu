// Thrust's containers, algorithms and iterators give what the standard library's do.
// REQUIRES: cccl
// RUN: ptxcc --verify-each --extended-lambda -arch=sm_80 %s -o program
// RUN: ./program | grep -x PASS
// RUN: { ptxrun --check ./program || true; } | grep -x PASS
#include "check.h"

#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include <algorithm>
#include <numeric>
#include <vector>

using Host = std::vector<int>;
using Device = thrust::device_vector<int>;
const int COUNT = 20000;

template <class T> bool holds(const thrust::device_vector<T> &device, const std::vector<T> &wanted)
{
    thrust::host_vector<T> copy = device;
    return copy.size() >= wanted.size() && std::equal(wanted.begin(), wanted.end(), copy.begin());
}

struct Particle {
    float mass;
    int id;
    __host__ __device__ bool operator<(const Particle &other) const { return mass < other.mass; }
    bool operator==(const Particle &other) const { return id == other.id; }
};

struct IsOdd {
    __host__ __device__ bool operator()(int x) const { return x % 2; }
};

void sorts(Host host)
{
    Device device = host;
    std::vector<Particle> particles;
    for (int x : host)
        particles.push_back({float(x % 50), x});
    thrust::device_vector<Particle> on_device = particles;
    thrust::stable_sort(on_device.begin(), on_device.end());
    std::stable_sort(particles.begin(), particles.end());
    CHECK(holds(on_device, particles));

    Device places(COUNT), gathered(COUNT), unsorted = device;
    thrust::sequence(places.begin(), places.end());
    thrust::sort_by_key(device.begin(), device.end(), places.begin());
    thrust::gather(places.begin(), places.end(), unsorted.begin(), gathered.begin());
    std::sort(host.begin(), host.end());
    CHECK(holds(device, host) && holds(gathered, host));
    CHECK(thrust::lower_bound(device.begin(), device.end(), 500) - device.begin() ==
          std::lower_bound(host.begin(), host.end(), 500) - host.begin());

    Device both(2 * COUNT);
    Host wanted;
    thrust::merge(device.begin(), device.end(), gathered.begin(), gathered.end(), both.begin());
    std::merge(host.begin(), host.end(), host.begin(), host.end(), std::back_inserter(wanted));
    CHECK(holds(both, wanted));
    CHECK(thrust::set_difference(both.begin(), both.end(), device.begin(), device.end(),
                                 gathered.begin()) == gathered.end() &&
          holds(gathered, host));

    Device counts(COUNT);
    auto ends =
        thrust::reduce_by_key(device.begin(), device.end(), thrust::make_constant_iterator(1),
                              thrust::make_discard_iterator(), counts.begin());
    CHECK(ends.second - counts.begin() == 1000 && holds(counts, Host(1000, COUNT / 1000)));
    CHECK(thrust::unique(device.begin(), device.end()) - device.begin() == 1000 &&
          device[999] == 999);
}

void scans(Host host)
{
    Device device = host, sums(COUNT);
    Host wanted(COUNT);
    thrust::inclusive_scan(device.begin(), device.end(), sums.begin());
    std::partial_sum(host.begin(), host.end(), wanted.begin());
    CHECK(holds(sums, wanted));
    thrust::adjacent_difference(sums.begin(), sums.end(), sums.begin());
    CHECK(holds(sums, host));

    // A tile's state and a sum of eight bytes are one access of sixteen.
    thrust::device_vector<long long> wide(40 * COUNT, 1LL << 33);
    thrust::exclusive_scan(wide.begin(), wide.end(), wide.begin());
    CHECK(wide.back() == (40 * COUNT - 1LL) << 33);

    CHECK(thrust::count_if(device.begin(), device.end(), IsOdd()) == COUNT / 2);
    thrust::stable_partition(sums.begin(), sums.end(), IsOdd());
    std::stable_partition(host.begin(), host.end(), IsOdd());
    CHECK(holds(sums, host));
    device.erase(thrust::remove_if(device.begin(), device.end(), IsOdd()), device.end());
    CHECK(holds(device, Host(host.begin() + COUNT / 2, host.end())));
}

void reductions(Host host)
{
    Device device = host;
    CHECK(thrust::reduce(device.begin(), device.end()) ==
          std::accumulate(host.begin(), host.end(), 0));
    CHECK(thrust::inner_product(device.begin(), device.end(), device.begin(), 0LL) ==
          std::inner_product(host.begin(), host.end(), host.begin(), 0LL));
    CHECK(thrust::max_element(device.begin(), device.end()) - device.begin() ==
          std::max_element(host.begin(), host.end()) - host.begin());
    CHECK(thrust::find(device.begin(), device.end(), 77) - device.begin() ==
          std::find(host.begin(), host.end(), 77) - host.begin());

    thrust::device_vector<thrust::complex<float>> turns(3, {0, 2});
    CHECK(thrust::reduce(turns.begin(), turns.end(), thrust::complex<float>(1),
                         thrust::multiplies<thrust::complex<float>>()) ==
          thrust::complex<float>(0, -8));

    auto draw = [] __host__ __device__(int i) {
        thrust::default_random_engine engine;
        engine.discard(i);
        return thrust::uniform_int_distribution<int>(0, 9)(engine);
    };
    thrust::counting_iterator<int> first(0);
    CHECK(thrust::transform_reduce(thrust::device, first, first + 999, draw, 0,
                                   thrust::plus<int>()) ==
          thrust::transform_reduce(thrust::host, first, first + 999, draw, 0, thrust::plus<int>()));
}

__global__ void sort_in_thread(int *values)
{
    thrust::sort(thrust::seq, values, values + 40, thrust::greater<int>());
}

void functors(Host host)
{
    using namespace thrust::placeholders;
    Device device = host, other(COUNT, 3);
    int by = host[1];
    thrust::transform(device.begin(), device.end(), device.begin(),
                      [=] __device__(int x) { return x + by; });
    thrust::transform(device.begin(), device.end(), other.begin(), device.begin(), 2 * _1 - _2);
    auto pairs = thrust::make_zip_iterator(thrust::make_tuple(device.begin(), other.begin()));
    thrust::for_each(pairs, pairs + COUNT, [] __device__(thrust::tuple<int &, int &> pair) {
        thrust::get<0>(pair) *= thrust::get<1>(pair);
    });
    for (int &x : host)
        x = (2 * (x + by) - 3) * 3;
    CHECK(holds(device, host));
    CHECK(thrust::count_if(device.begin(), device.end(), [] __device__(int x) { return x > 0; }) ==
          COUNT);

    sort_in_thread<<<1, 1>>>(thrust::raw_pointer_cast(device.data()));
    std::sort(host.begin(), host.begin() + 40, std::greater<int>());
    CHECK(holds(device, host));
}

int main()
{
    Host values(COUNT);
    for (int i = 0; i < COUNT; i++)
        values[i] = i * 7919 % 1000;
    sorts(values);
    scans(values);
    reductions(values);
    functors(values);
    return verdict();
}
