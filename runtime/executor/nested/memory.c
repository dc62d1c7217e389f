/* Allocation, copies and fills by device code. Every copy and fill is made one of three dimensions.
 */
#include "runtime/executor/nested/nested.h"

#include <string.h>

u64 serve_Malloc(struct device_request *request)
{
    u64 size = request->arguments[1];
    u64 address = request->arguments[0] && size ? call_allocate(request->call, size, 1) : 0;
    return request_answer(request, request->arguments[0], &address, sizeof address)
               ?: address || !size ? cudaSuccess
                                   : cudaErrorMemoryAllocation;
}

u64 serve_Free(struct device_request *request)
{
    if (!request->arguments[0] || call_free(request->call, request->arguments[0]))
        return cudaSuccess;
    return request_refuse(request, cudaErrorInvalidValue,
                          "cudaFree in device code takes only what device code has allocated, and "
                          "not yet freed");
}

/* ---- Copies and fills ---- */

/* The host's address of the first byte, or NULL unless one allocation holds them all. */
static char *host_view(struct device *device, const struct transfer *transfer,
                       struct pitched_pointer box)
{
    u128 rows = (u128)(transfer->height - 1) * box.pitch;
    u128 slices = (u128)(transfer->depth - 1) * box.slice_pitch;
    if (rows > INT64_MAX / 2 || slices > INT64_MAX / 2 || transfer->width > INT64_MAX / 2)
        return NULL;
    return device_host_view(device, box.address, (u64)(rows + slices) + transfer->width);
}

static cudaError_t check_box(struct device_request *request, const struct transfer *transfer,
                             struct pitched_pointer box, const char *role)
{
    if (transfer->width > box.pitch && transfer->height > 1)
        return request_refuse(request, cudaErrorInvalidPitchValue,
                              "the %s's pitch is less than the width", role);
    if (host_view(request->grid->device, transfer, box))
        return cudaSuccess;
    u64 window = box.address & ~(WINDOW_SIZE - 1);
    return request_refuse(request, cudaErrorInvalidValue, "the %s of this copy or fill is %s", role,
                          window == SHARED_WINDOW ? "in shared memory, and must be in global memory"
                          : window == LOCAL_WINDOW ? "in local memory, and must be in global memory"
                                                   : "not within one allocation");
}

static cudaError_t submit(struct device_request *request, enum work_kind kind,
                          struct transfer transfer, u64 stream)
{
    if (!transfer.width || !transfer.height || !transfer.depth)
        return cudaSuccess;
    cudaError_t error = check_box(request, &transfer, transfer.to, "target");
    if (!error && kind == WORK_COPY)
        error = check_box(request, &transfer, transfer.from, "source");
    return error ?: streams_submit(request, stream, &(struct work){kind, .transfer = transfer});
}

static cudaError_t submit_copy(struct device_request *request, struct transfer transfer,
                               u32 direction, u64 stream)
{
    if (direction == cudaMemcpyDeviceToDevice || direction == cudaMemcpyDefault)
        return submit(request, WORK_COPY, transfer, stream);
    return request_refuse(request, cudaErrorInvalidMemcpyDirection,
                          "a copy in device code must be cudaMemcpyDeviceToDevice");
}

static struct pitched_pointer box_at(struct cudaPitchedPtr whole, struct cudaPos corner)
{
    u64 slice_pitch = whole.pitch * whole.ysize;
    return (struct pitched_pointer){(u64)whole.ptr + corner.z * slice_pitch +
                                        corner.y * whole.pitch + corner.x,
                                    whole.pitch, slice_pitch};
}

u64 serve_MemcpyAsync(struct device_request *request)
{
    const u64 *words = request->arguments;
    struct transfer copy = {{words[0], 0, 0}, {words[1], 0, 0}, words[2], 1, 1, 0};
    return submit_copy(request, copy, (u32)words[3], words[4]);
}

u64 serve_Memcpy2DAsync(struct device_request *request)
{
    const u64 *words = request->arguments;
    struct transfer copy = {
        {words[0], words[1], 0}, {words[2], words[3], 0}, words[4], words[5], 1, 0};
    return submit_copy(request, copy, (u32)words[6], words[7]);
}

u64 serve_Memcpy3DAsync(struct device_request *request)
{
    struct cudaMemcpy3DParms given;
    if (!request->arguments[0])
        return cudaErrorInvalidValue;
    call_read(request->call, request->arguments[0], &given, sizeof given);
    if (given.srcArray || given.dstArray)
        return request_refuse(request, cudaErrorInvalidValue,
                              "device code cannot copy CUDA arrays");
    struct transfer copy = {box_at(given.dstPtr, given.dstPos),
                            box_at(given.srcPtr, given.srcPos),
                            given.extent.width,
                            given.extent.height,
                            given.extent.depth,
                            0};
    return submit_copy(request, copy, given.kind, request->arguments[1]);
}

u64 serve_MemsetAsync(struct device_request *request)
{
    const u64 *words = request->arguments;
    struct transfer fill = {.to.address = words[0], .width = words[2], 1, 1, (u8)words[1]};
    return submit(request, WORK_FILL, fill, words[3]);
}

u64 serve_Memset2DAsync(struct device_request *request)
{
    const u64 *words = request->arguments;
    struct transfer fill = {{words[0], words[1], 0}, .width = words[3], words[4], 1, (u8)words[2]};
    return submit(request, WORK_FILL, fill, words[5]);
}

u64 serve_Memset3DAsync(struct device_request *request)
{
    const u64 *words = request->arguments;
    struct cudaPitchedPtr to = {(void *)words[0], words[1], words[2], words[3]};
    struct transfer fill = {box_at(to, (struct cudaPos){0}), .width = words[5], words[6], words[7],
                            (u8)words[4]};
    return submit(request, WORK_FILL, fill, words[8]);
}

enum executor_status transfer_perform(struct device *device, const struct work *work)
{
    const struct transfer *transfer = &work->transfer;
    const struct pitched_pointer *to = &transfer->to, *from = &transfer->from;
    char *target = host_view(device, transfer, *to);
    const char *source = work->kind == WORK_COPY ? host_view(device, transfer, *from) : NULL;
    if (!target || (work->kind == WORK_COPY && !source)) {
        fprintf(device->options.messages,
                "ptxcc: error: illegal address: memory was freed before a copy or fill that device "
                "code had queued\n");
        return EXECUTOR_ILLEGAL_ADDRESS;
    }
    for (u64 z = 0; z < transfer->depth; z++) {
        for (u64 y = 0; y < transfer->height; y++) {
            u64 to_row = z * to->slice_pitch + y * to->pitch;
            u64 from_row = z * from->slice_pitch + y * from->pitch;
            if (source)
                memmove(target + to_row, source + from_row, transfer->width);
            else
                memset(target + to_row, transfer->value, transfer->width);
            NOTIFY(device->observer, written, device->observer, NULL, to->address + to_row,
                   from->address + from_row, transfer->width);
        }
    }
    return EXECUTOR_SUCCESS;
}
