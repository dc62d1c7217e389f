// Each kind of memory, and who can reach it.
// RUN: ptxcc -run %s
#include "../expect.h"

static cudaMemoryType type_of(const void *pointer)
{
    cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, pointer));
    return attributes.type;
}

static void test_device_memory()
{
    int *memory = NULL, on_host = 0;
    size_t before, after, total;
    OK(cudaMemGetInfo(&before, &total));
    OK(cudaMalloc(&memory, 64 << 20));
    OK(cudaMemGetInfo(&after, &total));
    CHECK((size_t)memory % 256 == 0 && before - after >= 64 << 20);
    CHECK(type_of(memory + 5) == cudaMemoryTypeDevice);
    CHECK(type_of(&on_host) == cudaMemoryTypeUnregistered);
    FAILS(InvalidValue, cudaPointerGetAttributes(NULL, memory));

    FAILS(InvalidValue, cudaFree(memory + 1));
    FAILS(InvalidValue, cudaFree(&on_host));
    FAILS(InvalidValue, cudaFreeHost(memory));
    OK(cudaFree(memory));
    FAILS(InvalidValue, cudaFree(memory));
    OK(cudaFree(NULL));

    OK(cudaMalloc(&memory, 0));
    CHECK(!memory);
    FAILS(MemoryAllocation, cudaMalloc(&memory, too_much));
    FAILS(MemoryAllocation, cudaMalloc(&memory, (size_t)-1));
    FAILS(InvalidValue, cudaMalloc((void **)NULL, 4));
}

static void test_pitched_memory()
{
    char *rows = NULL;
    size_t pitch = 0;
    OK(cudaMallocPitch(&rows, &pitch, 1000, 3));
    CHECK(pitch >= 1000 && pitch % 256 == 0);
    OK(cudaMemset(rows, 1, 3 * pitch));
    FAILS(InvalidValue, cudaMallocPitch(&rows, NULL, 8, 8));
    FAILS(MemoryAllocation, cudaMallocPitch(&rows, &pitch, 1 << 20, 1 << 30));

    cudaPitchedPtr box;
    OK(cudaMalloc3D(&box, make_cudaExtent(10, 3, 4)));
    CHECK(box.pitch >= 10 && box.xsize == 10 && box.ysize == 3);
    OK(cudaMemset(box.ptr, 1, 12 * box.pitch));
    FAILS(InvalidValue, cudaMalloc3D(NULL, make_cudaExtent(1, 1, 1)));
    FAILS(MemoryAllocation, cudaMalloc3D(&box, make_cudaExtent(1 << 20, 1 << 15, 1 << 15)));
}

static bool is_shared_with_device(int *on_host, int *on_device)
{
    *on_host = 4;
    append_digit<<<1, 1>>>(on_device, 2);
    OK(cudaDeviceSynchronize());
    return *on_host == 42;
}

static void test_pinned_memory()
{
    int *pinned = NULL, *mapped = NULL, pageable = 0;
    unsigned flags = 0;
    OK(cudaMallocHost(&pinned, sizeof *pinned));
    CHECK(type_of(pinned) == cudaMemoryTypeHost && is_shared_with_device(pinned, pinned));
    FAILS(InvalidValue, cudaFree(pinned));
    OK(cudaFreeHost(pinned));
    FAILS(InvalidValue, cudaFreeHost(pinned));
    FAILS(MemoryAllocation, cudaMallocHost(&pinned, too_much));

    OK(cudaHostAlloc(&pinned, sizeof *pinned, cudaHostAllocMapped | cudaHostAllocPortable));
    OK(cudaHostGetFlags(&flags, pinned));
    OK(cudaHostGetDevicePointer(&mapped, pinned, 0));
    CHECK(flags == (cudaHostAllocMapped | cudaHostAllocPortable));
    CHECK(is_shared_with_device(pinned, mapped));
    FAILS(InvalidValue, cudaHostGetDevicePointer(&mapped, pinned, 1));
    FAILS(InvalidValue, cudaHostGetDevicePointer(&mapped, &pageable, 0));
    FAILS(InvalidValue, cudaHostGetFlags(&flags, &pageable));
    FAILS(InvalidValue, cudaHostAlloc(&pinned, 4, 0x100));
    FAILS(MemoryAllocation, cudaHostAlloc(&pinned, too_much, 0));
}

static void test_registered_memory()
{
    int *own = (int *)malloc(10000), *mapped = NULL;
    OK(cudaHostRegister(own, 10000, cudaHostRegisterMapped));
    OK(cudaHostGetDevicePointer(&mapped, own + 2000, 0));
    CHECK(type_of(own) == cudaMemoryTypeHost && is_shared_with_device(own + 2000, mapped));
    FAILS(HostMemoryAlreadyRegistered, cudaHostRegister(own + 1, 4, 0));
    FAILS(InvalidValue, cudaHostRegister(NULL, 4, 0));
    OK(cudaHostUnregister(own));
    FAILS(HostMemoryNotRegistered, cudaHostUnregister(own));
    CHECK(type_of(own) == cudaMemoryTypeUnregistered && own[2000] == 42);
    free(own);
}

static bool is_on_executor()
{
    cudaDeviceProp properties;
    OK(cudaGetDeviceProperties(&properties, 0));
    return strcmp(properties.name, "ptxcc executor") == 0;
}

static void test_managed_memory()
{
    int *managed = NULL, *plain = device_zeros(1);
    cudaStream_t stream = new_stream();
    cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
    cudaMemLocation absent = {cudaMemLocationTypeDevice, no_device};
    FAILS(InvalidValue, cudaMallocManaged(&managed, 4, cudaMemAttachSingle));
    if (is_on_executor()) // a GPU may grant more than it has, or hang
        FAILS(MemoryAllocation, cudaMallocManaged(&managed, too_much));
    OK(cudaMallocManaged(&managed, 4096));

    OK(cudaMemAdvise(managed, 4096, cudaMemAdviseSetPreferredLocation, device));
    FAILS(InvalidValue, cudaMemAdvise(plain, 4, cudaMemAdviseSetReadMostly, device));
    FAILS(InvalidDevice, cudaMemAdvise(managed, 4, cudaMemAdviseSetAccessedBy, absent));
    OK(cudaMemPrefetchAsync(managed, 4096, device, 0, stream));
    FAILS(InvalidValue, cudaMemPrefetchAsync(plain, 4, device, 0, stream));
    FAILS(InvalidDevice, cudaMemPrefetchAsync(managed, 4, absent, 0, stream));
    OK(cudaStreamAttachMemAsync(stream, managed));
    FAILS(InvalidValue, cudaStreamAttachMemAsync(stream, plain));
    FAILS(InvalidResourceHandle, cudaStreamAttachMemAsync(dead_stream(), managed));
    OK(cudaStreamSynchronize(stream));

    CHECK(type_of(managed) == cudaMemoryTypeManaged && is_shared_with_device(managed, managed));
    OK(cudaFree(managed));
}

static void test_what_managed_memory_refuses()
{
    char *managed = NULL;
    unsigned flags;
    cudaMemLocation nearest = {cudaMemLocationTypeHostNumaCurrent, 0};
    OK(cudaMallocManaged(&managed, 64));
    OK(cudaStreamAttachMemAsync(new_stream(), managed, 64));
    FAILS(InvalidValue, cudaStreamAttachMemAsync(new_stream(), managed, 32));
    FAILS(InvalidValue, cudaHostGetFlags(&flags, managed));
    FAILS(InvalidValue, cudaMemAdvise(managed, 64, cudaMemAdviseSetAccessedBy, nearest));
    FAILS(InvalidPitchValue,
          cudaMemcpy2D(managed, 1ULL << 31, managed + 8, 4, 4, 2, cudaMemcpyDefault));
    OK(cudaFree(managed));
}

int main()
{
    test_what_managed_memory_refuses();
    test_device_memory();
    test_pitched_memory();
    test_pinned_memory();
    test_registered_memory();
    test_managed_memory();
    return verdict();
}
