// Batches of copies, and pools by their location.
// RUN: ptxcc -run %s
#include "../expect.h"

static void copy_in_batches()
{
    int *device = device_zeros(3), ephemeral = 1, late = 0, back = 0;
    cudaStream_t stream = new_stream();
    void *to[] = {device, device + 1, device + 2};
    const void *from[] = {&ephemeral, &late, &late};
    size_t sizes[] = {4, 4, 0}, firsts[] = {0, 1};
    cudaMemcpyAttributes orders[2] = {};
    FAILS(InvalidValue, cudaMemcpyBatchAsync(to, from, sizes, 3, orders, firsts, 2, stream));
    orders[0].srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall;
    orders[1].srcAccessOrder = cudaMemcpySrcAccessOrderStream;

    Gate gate(stream);
    OK(cudaMemcpyBatchAsync(to, from, sizes, 3, orders, firsts, 2, stream));
    ephemeral = 9, late = 2;
    void *result = &back;
    OK(cudaMemcpyBatchAsync(&result, to + 1, sizes, 1, orders + 1, firsts, 1, stream));
    gate.open();
    OK(cudaStreamSynchronize(stream));
    CHECK(fetch(device) == 1 && back == 2 && fetch(device + 2) == 0);

    FAILS(InvalidValue, cudaMemcpyBatchAsync(to, from, sizes, 1, orders, firsts, 2, stream));
    FAILS(InvalidValue, cudaMemcpyBatchAsync(to, from, sizes, 3, orders, firsts + 1, 1, stream));
    FAILS(InvalidValue,
          cudaMemcpyBatchAsync(to, from, sizes, 3, orders, firsts, 2, cudaStreamLegacy));
}

static void find_pools()
{
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    cudaMemPool_t original, own, found;
    OK(cudaDeviceGetDefaultMemPool(&original, 0));
    OK(cudaMemPoolCreate(&own, &properties));
    OK(cudaMemSetMemPool(&properties.location, cudaMemAllocationTypePinned, own));
    OK(cudaMemGetMemPool(&found, &properties.location, cudaMemAllocationTypePinned));
    CHECK(found == own);
    OK(cudaMemGetDefaultMemPool(&found, &properties.location, cudaMemAllocationTypePinned));
    CHECK(found == original);

    FAILS(InvalidValue, cudaMemSetMemPool(NULL, cudaMemAllocationTypePinned, own));
    FAILS(InvalidValue, cudaMemGetMemPool(NULL, &properties.location, cudaMemAllocationTypePinned));
    FAILS(InvalidValue,
          cudaMemGetDefaultMemPool(&found, &properties.location, cudaMemAllocationTypeInvalid));
}

static void use_pool_on_both_sides(cudaMemLocationType where, cudaMemAllocationType type)
{
    cudaMemLocation location = {where, 0};
    cudaMemAccessDesc access = {{cudaMemLocationTypeDevice, 0}, cudaMemAccessFlagsProtReadWrite};
    cudaMemPool_t pool = NULL;
    int *number = NULL;
    OK(cudaMemGetDefaultMemPool(&pool, &location, type));
    cudaMemAccessFlags flags;
    OK(cudaMemPoolGetAccess(&flags, pool, &access.location));
    CHECK((flags == cudaMemAccessFlagsProtNone) == (type == cudaMemAllocationTypePinned));
    if (type == cudaMemAllocationTypePinned)
        OK(cudaMemPoolSetAccess(pool, &access, 1));
    OK(cudaMallocFromPoolAsync((void **)&number, sizeof *number, pool, 0));
    OK(cudaStreamSynchronize(0));
    *number = 4;
    append_digit<<<1, 1>>>(number, 2);
    OK(cudaStreamSynchronize(0));
    CHECK(*number == 42);
    OK(cudaFreeAsync(number, 0));
    FAILS(InvalidValue, cudaDeviceSetMemPool(0, pool));
}

int main()
{
    copy_in_batches();
    find_pools();
    use_pool_on_both_sides(cudaMemLocationTypeHost, cudaMemAllocationTypePinned);
    use_pool_on_both_sides(cudaMemLocationTypeNone, cudaMemAllocationTypeManaged);
    return verdict();
}
