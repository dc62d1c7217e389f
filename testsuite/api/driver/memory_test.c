/* The Driver API's calls on memory that the Runtime API does not reach. */
#include "testsuite/api/driver/fixture.h"

enum { GRANULE = 2 << 20 };

static const CUmemAllocationProp on_device = {CU_MEM_ALLOCATION_TYPE_PINNED,
                                              .location.type = CU_MEM_LOCATION_TYPE_DEVICE};
static const CUmemAccessDesc full_access = {{CU_MEM_LOCATION_TYPE_DEVICE, 0},
                                            CU_MEM_ACCESS_FLAGS_PROT_READWRITE};

static CUdeviceptr reserve(size_t size)
{
    CUdeviceptr address;
    OK(cuMemAddressReserve(&address, size, 0, 0, 0));
    return address;
}

static CUmemGenericAllocationHandle map_new(CUdeviceptr address, size_t size)
{
    CUmemGenericAllocationHandle handle;
    OK(cuMemCreate(&handle, size, &on_device, 0));
    OK(cuMemMap(address, size, 0, handle, 0));
    OK(cuMemSetAccess(address, size, &full_access, 1));
    return handle;
}

static size_t available(void)
{
    size_t size;
    OK(cuMemGetInfo(&size, NULL));
    return size;
}

Test(virtual_memory, grows_in_place_and_is_given_back)
{
    new_context();
    size_t before = available();
    CUdeviceptr start = reserve(GRANULE), more;
    OK(cuMemAddressReserve(&more, GRANULE, 0, start + GRANULE, 0));
    cr_assert_eq(more, start + GRANULE);
    cr_assert_eq(available(), before);

    OK(cuMemRelease(map_new(start, GRANULE)));
    OK(cuMemRelease(map_new(more, GRANULE)));
    cr_assert_eq(available(), before - 2 * (size_t)GRANULE);
    OK(cuMemsetD32(more - 4, 7, 2));
    OK(launch_add(load_kernel(ADD_PTX, "add"), more, 1));
    cr_assert(number_at(more - 4) == 7 && number_at(more) == 17);

    before = available();
    FAILS(INVALID_VALUE, cuMemAddressFree(start, GRANULE));
    OK(cuMemUnmap(start, 2 * (size_t)GRANULE));
    OK(cuMemAddressFree(start, GRANULE));
    OK(cuMemAddressFree(more, GRANULE));
    cr_assert_eq(available(), before + 2 * (size_t)GRANULE);
}

Test(virtual_memory, keeps_its_bytes_at_any_address)
{
    CUcontext context = new_context();
    CUdeviceptr first = reserve(GRANULE), second = reserve(GRANULE);
    CUmemGenericAllocationHandle handle = map_new(first, GRANULE), again;
    OK(cuMemMap(second, GRANULE, 0, handle, 0));
    FAILS(INVALID_VALUE, cuMemsetD32(second, 5, 1));
    OK(cuMemSetAccess(second, GRANULE, &full_access, 1));
    OK(cuMemsetD32(first, 5, 1));
    cr_assert_eq(number_at(second), 5);
    OK(cuMemUnmap(first, GRANULE));

    OK(cuCtxDestroy(context));
    new_context();
    cr_assert_eq(number_at(second), 5);

    unsigned long long access;
    size_t size;
    CUmemAllocationProp properties;
    OK(cuMemRetainAllocationHandle(&again, (void *)(second + 9)));
    OK(cuMemGetAllocationPropertiesFromHandle(&properties, again));
    OK(cuMemGetAllocationGranularity(&size, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    OK(cuMemGetAccess(&access, &full_access.location, second));
    cr_assert(again == handle && size == GRANULE && access == full_access.flags);
}

Test(virtual_memory, faults_where_nothing_is_mapped, .init = cr_redirect_stderr)
{
    new_context();
    CUdeviceptr start = reserve(2 * (size_t)GRANULE);
    map_new(start, GRANULE);
    OK(launch_add(load_kernel(ADD_PTX, "add"), start + GRANULE, 1));
    FAILS(ILLEGAL_ADDRESS, cuCtxSynchronize());
}

Test(virtual_memory, refuses_what_does_not_fit)
{
    new_context();
    size_t two = 2 * (size_t)GRANULE;
    CUdeviceptr start = reserve(two), other;
    CUmemGenericAllocationHandle handle = map_new(start, two), unmade;
    FAILS(INVALID_VALUE, cuMemAddressReserve(&other, 100, 0, 0, 0));
    FAILS(OUT_OF_MEMORY, cuMemAddressReserve(&other, (size_t)1 << 50, 0, 0, 0));
    FAILS(INVALID_VALUE, cuMemCreate(&unmade, 4096, &on_device, 0));
    FAILS(INVALID_VALUE, cuMemMap(start, two, 0, handle, 0));
    FAILS(INVALID_VALUE, cuMemMap(reserve(GRANULE), two, 0, handle, 0));
    FAILS(INVALID_VALUE, cuMemUnmap(start, GRANULE));
    FAILS(INVALID_VALUE, cuMemFree(start));
    OK(cuMemRelease(handle));
    FAILS(INVALID_VALUE, cuMemRelease(handle));
}

Test(memory, copies_along_arrays)
{
    CUcontext context = new_context();
    CUDA_ARRAY_DESCRIPTOR shape = {4, 0, CU_AD_FORMAT_UNSIGNED_INT32, 1};
    CUarray first, second;
    uint32_t values[] = {1, 2, 3, 4};
    CUdeviceptr number = new_number(9), copy = new_number(0);
    OK(cuArrayCreate(&first, &shape));
    OK(cuArrayGetDescriptor(&shape, first));
    OK(cuArrayCreate(&second, &shape));
    OK(cuMemcpyHtoA(first, 0, values, sizeof values));
    OK(cuMemcpyDtoA(second, 0, number, 4));
    OK(cuMemcpyAtoA(second, 4, first, 0, 12));
    OK(cuMemcpyAtoH(values, second, 0, sizeof values));
    OK(cuMemcpyAtoD(number, first, 12, 4));
    OK(cuMemcpyPeer(copy, context, number, context, 4));
    cr_assert(values[0] == 9 && values[3] == 3 && number_at(copy) == 4);
    FAILS(INVALID_VALUE, cuMemcpyHtoA(first, 2, values, 4));
    FAILS(INVALID_CONTEXT, cuMemcpyPeerAsync(copy, NULL, number, context, 4, NULL));
}

Test(memory, fills_rows_of_wide_values)
{
    new_context();
    CUdeviceptr cells;
    OK(cuMemAlloc(&cells, 16));
    OK(cuMemsetD2D32(cells, 8, 0x11111111, 2, 2));
    OK(cuMemsetD2D16Async(cells, 8, 0x2233, 1, 2, NULL));
    cr_assert(number_at(cells + 8) == 0x11112233 && number_at(cells + 12) == 0x11111111);
    FAILS(INVALID_VALUE, cuMemsetD2D32(cells, 6, 0, 1, 2));
}

Test(memory, answers_many_questions_about_any_pointer)
{
    new_context();
    CUpointer_attribute which[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                   CU_POINTER_ATTRIBUTE_BUFFER_ID};
    unsigned type;
    unsigned long long id;
    OK(cuPointerGetAttributes(2, which, (void *[]){&type, &id}, new_number(0)));
    cr_assert(type == CU_MEMORYTYPE_DEVICE && id);
    OK(cuPointerGetAttributes(2, which, (void *[]){&type, &id}, (uintptr_t)&type));
    cr_assert(!type && !id);
}
