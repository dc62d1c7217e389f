/* Allocating and freeing each kind of memory. */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

struct buffer *buffer_record(enum memory_kind kind, size_t size)
{
    struct buffer *buffer = object_create(OBJECT_BUFFER, sizeof *buffer, context_current());
    buffer->kind = kind;
    buffer->size = size;
    buffer->holders = 1;
    return buffer;
}

CUresult buffer_create(enum memory_kind kind, size_t size, struct buffer **buffer)
{
    struct buffer *made = buffer_record(kind, size);
    uint32_t number = made->object.number;
    enum executor_status status =
        device_allocate(driver.device, kind, size, number, &made->address);
    if (status == EXECUTOR_OUT_OF_MEMORY) { /* streams may be about to free some */
        queue_wait_for_context(context_current());
        status = device_allocate(driver.device, kind, size, number, &made->address);
    }
    if (status)
        object_retire(&made->object);
    *buffer = made;
    return (CUresult)status;
}

void buffer_destroy(struct buffer *buffer)
{
    if (buffer->pool)
        pool_take_back(buffer->pool, buffer->size);
    device_free(driver.device, buffer->address);
    object_retire(&buffer->object);
}

void buffer_release(struct buffer *buffer)
{
    if (--buffer->holders == 0)
        buffer_destroy(buffer);
}

struct buffer *buffer_holding(uint64_t address)
{
    struct allocation found;
    if (!device_find_allocation(driver.device, address, &found) || found.is_private)
        return NULL;
    return object_numbered(found.flags);
}

/* Whether the program has it as a pointer to memory, which it may free. */
static bool is_allocation(enum buffer_use use)
{
    return use == BUFFER_ORDINARY || use == BUFFER_OF_GRAPH;
}

static struct buffer *buffer_at(uint64_t address, enum memory_kind kind)
{
    struct buffer *buffer = buffer_holding(address);
    bool matches = buffer && buffer->address == address && buffer->kind == kind;
    return matches && is_allocation(buffer->use) && !buffer->is_freed ? buffer : NULL;
}

struct buffer *buffer_to_free(uint64_t address)
{
    struct buffer *buffer = buffer_at(address, MEMORY_DEVICE) ?: buffer_at(address, MEMORY_MANAGED);
    struct buffer *pinned = buffer ? NULL : buffer_at(address, MEMORY_PINNED);
    if (pinned && pinned->pool)
        return pinned;
    if (!buffer)
        TELL_OBSERVER(refused, REFUSED_FREE, address, 0);
    return buffer;
}

static CUresult check_allocating(void)
{
    return check_context() ?: capture_check_allocation();
}

CUresult buffer_free_when_idle(struct buffer *buffer)
{
    if (!buffer)
        return CUDA_ERROR_INVALID_VALUE;
    buffer->is_freed = true;
    uint64_t serial = buffer->object.serial;
    CUresult fault = context_finish(buffer->object.owner ?: context_current());
    if (object_survives(buffer, serial))
        buffer_release(buffer);
    return fault;
}

CUresult buffer_free_in_order(struct buffer *buffer, CUstream stream)
{
    buffer->is_freed = true;
    buffer->object.owner = NULL; /* the stream's context may outlast the buffer's */
    return stream_submit(stream, &(struct stream_operation){OPERATION_RELEASE, .buffer = buffer});
}

/* ---- Device and managed memory ---- */

static CUresult allocate(CUdeviceptr *address, enum memory_kind kind, size_t size)
{
    HOLD_DRIVER_LOCK;
    struct buffer *buffer;
    CUresult error = check_allocating() ?: require(address && size);
    return error ?: buffer_create(kind, size, &buffer) ?: ANSWER(address, buffer->address);
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t size)
{
    return allocate(address, MEMORY_DEVICE, size);
}

CUresult cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                         unsigned element_size)
{
    size_t size;
    if (!pitch || width > MAX_PITCH ||
        (element_size != 4 && element_size != 8 && element_size != 16))
        return CUDA_ERROR_INVALID_VALUE;
    *pitch = (width + DEVICE_ALLOCATION_ALIGNMENT - 1) & -(size_t)DEVICE_ALLOCATION_ALIGNMENT;
    if (__builtin_mul_overflow(*pitch, height, &size))
        return CUDA_ERROR_OUT_OF_MEMORY;
    return allocate(address, MEMORY_DEVICE, size);
}

CUresult cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags)
{
    return require(flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST)
               ?: allocate(address, MEMORY_MANAGED, size);
}

CUresult cuMemFree(CUdeviceptr address)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_allocating();
    return error || !address ? error : buffer_free_when_idle(buffer_to_free(address));
}

CUresult cuMemGetInfo(size_t *available, size_t *total)
{
    HOLD_DRIVER_LOCK;
    size_t unwanted;
    CUresult error = check_context();
    if (!error)
        device_memory_usage(driver.device, available ?: &unwanted, total ?: &unwanted);
    return error;
}

/* ---- Host memory that the device can reach ---- */

CUresult cuMemHostAlloc(void **pointer, size_t size, unsigned flags)
{
    enum {
        KNOWN = CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP | CU_MEMHOSTALLOC_WRITECOMBINED
    };
    HOLD_DRIVER_LOCK;
    struct buffer *buffer;
    CUresult error = check_allocating() ?: require(!(flags & ~KNOWN)) ?: ANSWER(pointer, NULL);
    if (error || !size)
        return error;
    error = buffer_create(MEMORY_PINNED, size, &buffer);
    if (error)
        return error;
    buffer->host_flags = flags | CU_MEMHOSTALLOC_DEVICEMAP; /* as all is, with unified addresses */
    return ANSWER(pointer, (void *)buffer->address);
}

CUresult cuMemAllocHost(void **pointer, size_t size)
{
    return cuMemHostAlloc(pointer, size, 0);
}

CUresult cuMemFreeHost(void *pointer)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_allocating();
    return error || !pointer ? error
                             : buffer_free_when_idle(buffer_at((uintptr_t)pointer, MEMORY_PINNED));
}

CUresult cuMemHostRegister(void *pointer, size_t size, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    CUresult error =
        check_allocating() ?: require(pointer && size && flags < 2 * CU_MEMHOSTREGISTER_READ_ONLY);
    if (error || flags & (CU_MEMHOSTREGISTER_IOMEMORY | CU_MEMHOSTREGISTER_READ_ONLY))
        return error ?: driver_refuse("registering memory as read-only or for input and output");

    struct buffer *buffer = buffer_record(MEMORY_REGISTERED, size);
    buffer->address = (uintptr_t)pointer;
    buffer->host_flags = flags | CU_MEMHOSTREGISTER_DEVICEMAP;
    error = (CUresult)device_register(driver.device, pointer, size, buffer->object.number);
    if (error)
        object_retire(&buffer->object);
    return error;
}

CUresult cuMemHostUnregister(void *pointer)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_allocating() ?: require(pointer);
    if (error)
        return error;
    struct buffer *buffer = buffer_at((uintptr_t)pointer, MEMORY_REGISTERED);
    return buffer ? buffer_free_when_idle(buffer) : CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED;
}

static CUresult find_host_buffer(void *pointer, struct buffer **buffer)
{
    CUresult error = check_context();
    if (error)
        return error;
    *buffer = buffer_holding((uintptr_t)pointer);
    return require(*buffer && (*buffer)->kind != MEMORY_DEVICE);
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *address, void *pointer, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    struct buffer *buffer;
    return find_host_buffer(pointer, &buffer) ?: require(!flags) ?: ANSWER(address, (uintptr_t)pointer);
}

CUresult cuMemHostGetFlags(unsigned *flags, void *pointer)
{
    HOLD_DRIVER_LOCK;
    struct buffer *buffer;
    CUresult error = find_host_buffer(pointer, &buffer) ?: require(buffer->kind != MEMORY_MANAGED);
    return error ?: ANSWER(flags, buffer->host_flags);
}
