// Allocation in stream order.
// RUN: ptxcc -run %s
#include "../expect.h"

static unsigned long long figure(cudaMemPool_t pool, cudaMemPoolAttr which)
{
    unsigned long long value = 0;
    OK(cudaMemPoolGetAttribute(pool, which, &value));
    return value;
}

static void test_order()
{
    cudaStream_t stream = new_stream();
    int *number = NULL, *result = NULL;
    OK(cudaMallocHost(&result, sizeof *result));

    Gate gate(stream);
    OK(cudaMallocAsync(&number, sizeof *number, stream));
    OK(cudaMemsetAsync(number, 0, sizeof *number, stream));
    append_digit<<<1, 1, 0, stream>>>(number, 5);
    OK(cudaMemcpyAsync(result, number, sizeof *result, cudaMemcpyDeviceToHost, stream));
    OK(cudaFreeAsync(number, stream));
    gate.open();
    OK(cudaStreamSynchronize(stream));
    CHECK(*result == 5);

    FAILS(InvalidValue, cudaFreeAsync(result, stream));
    FAILS(MemoryAllocation, cudaMallocAsync(&number, too_much, stream));
    FAILS(InvalidValue, cudaMallocAsync((void **)NULL, 4, stream));
}

static void test_accounts(cudaMemPool_t pool)
{
    unsigned long long keep_all = -1;
    char *memory = NULL;
    OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all));
    OK(cudaMallocFromPoolAsync(&memory, 1 << 20, pool, 0));
    CHECK(figure(pool, cudaMemPoolAttrUsedMemCurrent) == 1 << 20);
    OK(cudaFreeAsync(memory, 0));
    OK(cudaDeviceSynchronize());
    CHECK(figure(pool, cudaMemPoolAttrUsedMemCurrent) == 0);
    CHECK(figure(pool, cudaMemPoolAttrUsedMemHigh) == 1 << 20);
    CHECK(figure(pool, cudaMemPoolAttrReservedMemCurrent) >= 1 << 20);
    OK(cudaMemPoolTrimTo(pool, 0));
    CHECK(figure(pool, cudaMemPoolAttrReservedMemCurrent) == 0);

    FAILS(MemoryAllocation, cudaMallocFromPoolAsync(&memory, too_much, pool, 0));
    FAILS(InvalidValue, cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &keep_all));
    FAILS(InvalidValue, cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, NULL));
    FAILS(InvalidValue, cudaMemPoolTrimTo(NULL, 0));
}

static void test_pools()
{
    cudaMemPool_t original = NULL, own = NULL, current = NULL;
    cudaMemPoolProps properties = {};
    FAILS(InvalidValue, cudaMemPoolCreate(&own, &properties));
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    OK(cudaMemPoolCreate(&own, &properties));
    test_accounts(own);

    cudaMemAccessDesc access = {properties.location, cudaMemAccessFlagsProtReadWrite};
    OK(cudaMemPoolSetAccess(own, &access, 1));
    FAILS(InvalidValue, cudaMemPoolSetAccess(own, NULL, 1));
    cudaMemAccessFlags rights = cudaMemAccessFlagsProtNone;
    OK(cudaMemPoolGetAccess(&rights, own, &access.location));
    CHECK(rights == cudaMemAccessFlagsProtReadWrite);
    FAILS(InvalidValue, cudaMemPoolGetAccess(&rights, own, NULL));

    OK(cudaDeviceGetDefaultMemPool(&original, 0));
    OK(cudaDeviceSetMemPool(0, own));
    OK(cudaDeviceGetMemPool(&current, 0));
    CHECK(current == own && own != original);
    OK(cudaMemPoolDestroy(own));
    OK(cudaDeviceGetMemPool(&current, 0));
    CHECK(current == original);

    FAILS(InvalidValue, cudaMemPoolDestroy(original));
    FAILS(InvalidDevice, cudaDeviceGetDefaultMemPool(&current, no_device));
    FAILS(InvalidValue, cudaDeviceGetMemPool(NULL, 0));
    FAILS(InvalidDevice, cudaDeviceSetMemPool(no_device, original));
    FAILS(InvalidValue, cudaDeviceSetMemPool(0, NULL));
}

static void test_reset()
{
    int *number = NULL;
    OK(cudaMallocAsync(&number, sizeof *number, 0));
    OK(cudaMemset(number, 1, sizeof *number));
    OK(cudaDeviceReset());
    CHECK(fetch(number) == 0x01010101);
    OK(cudaFree(number));
}

int main()
{
    test_order();
    test_pools();
    test_reset();
    return verdict();
}
