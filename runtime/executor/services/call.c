/* What printf, malloc and the device runtime need of the thread that calls them. */
#include "runtime/executor/services/call.h"

#include <inttypes.h>

void call_serve(const struct operation *operation, struct gang *gang, u64 (*service)(struct call *))
{
    gang->block->made_progress = true;
    FOR_EACH_BIT(warp, gang->warps) {
        FOR_EACH_BIT(lane, gang->active.of[warp]) {
            struct call call = {.thread = {gang, warp, lane}, .operation = operation};
            u64 result = service(&call);
            if (operation->result_width)
                longs_of(gang, operation->result, warp)[lane] = result;
            arena_release(&call.arena);
        }
    }
}

static char *find_byte(struct thread thread, u64 address, bool writes)
{
    struct block *block = thread.gang->block;
    const struct launch *launch = block->grid->launch;
    u32 offset = (u32)address;
    switch (address - offset) {
    case SHARED_WINDOW:
        return offset < block->shared_size ? block->shared + offset : NULL;
    case LOCAL_WINDOW:
        return offset < block->local_size
                   ? local_byte(thread.gang, thread.warp, thread.lane, offset)
                   : NULL;
    case PARAMETER_WINDOW:
        return offset < launch->kernel->parameter_size && !writes
                   ? (char *)launch->parameters + offset
                   : NULL;
    default:
        return memory_translate(block->memory, address, address);
    }
}

static char *require_byte(struct call *call, u64 address, bool writes)
{
    char *byte = find_byte(call->thread, address, writes);
    if (byte)
        return byte;
    arena_release(&call->arena);
    fault_raise(call->thread, call->operation, EXECUTOR_ILLEGAL_ADDRESS,
                "illegal address: %s %s 0x%" PRIx64,
                call->operation->opcode == OP_DEVICE_CALL ? "the device runtime"
                                                          : "printf or assert",
                writes ? "writes" : "reads", address);
}

void call_read(struct call *call, u64 address, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((char *)bytes)[i] = *require_byte(call, address + i, false);
    if (call->operation->opcode == OP_PRINT)
        NOTIFY(call->thread.gang->block->grid->device->observer, call_prints, &call->thread,
               address, size);
}

void call_write(struct call *call, u64 address, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *require_byte(call, address + i, true) = ((const char *)bytes)[i];
    const struct observer *observer = call->thread.gang->block->grid->device->observer;
    NOTIFY(observer, call_wrote, &call->thread, address, size);
}

u64 call_allocate(struct call *call, u64 size, u64 alignment)
{
    struct block *block = call->thread.gang->block;
    u64 address = memory_heap_allocate(block->memory, size, alignment);
    if (address)
        NOTIFY(block->grid->device->observer, call_allocated, &call->thread, address, size);
    return address;
}

/* The observer hears first, since another worker may get the address at once. */
bool call_free(struct call *call, u64 address)
{
    struct block *block = call->thread.gang->block;
    NOTIFY(block->grid->device->observer, call_frees, &call->thread, address);
    return memory_heap_free(block->memory, address);
}
