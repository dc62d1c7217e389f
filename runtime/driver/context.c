/* Contexts: each owns the modules, memory, streams and events made while it was current, and fails
 * as a whole when one of its kernels does. All of them share the executor's one address space.
 *
 * Each host thread has a stack of contexts. The device's primary context, which the Runtime API
 * uses, keeps its handle for ever, and is emptied instead of destroyed.
 */
#include "runtime/driver/code/code.h"
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

enum { MAX_CONTEXT_DEPTH = 64 };

static _Thread_local struct {
    CUcontext items[MAX_CONTEXT_DEPTH];
    int count;
} context_stack;

_Thread_local CUcontext implied_context;

static struct {
    CUcontext primary;
    unsigned primary_flags, primary_users;
    unsigned active_count;
    uint64_t activations;
} contexts;

CUcontext context_current(void)
{
    return context_stack.count ? context_stack.items[context_stack.count - 1] : implied_context;
}

static CUresult check_usable(CUcontext context)
{
    return require_else(context, CUDA_ERROR_INVALID_CONTEXT)
               ?: require_else(context->is_active, CUDA_ERROR_CONTEXT_IS_DESTROYED);
}

static CUresult check_is_context(CUcontext context)
{
    return check_driver()
               ?: require_else(object_is(context, OBJECT_CONTEXT), CUDA_ERROR_INVALID_CONTEXT);
}

/* For the calls that still work after a fault, where a null context means the current one. */
static CUresult find_context(CUcontext *context)
{
    if (*context)
        return check_is_context(*context) ?: check_usable(*context);
    *context = context_current();
    return check_driver() ?: check_usable(*context);
}

CUresult check_context(void)
{
    CUcontext context = NULL;
    return find_context(&context) ?: context->fault_is_known ? context->fault : CUDA_SUCCESS;
}

CUresult check_handle(const void *handle, enum object_kind kind)
{
    if (!context_current() && (kind == OBJECT_STREAM || kind == OBJECT_EVENT) &&
        object_is(handle, kind))
        implied_context = ((const struct driver_object *)handle)->owner;
    return check_context() ?: require_else(object_is(handle, kind), CUDA_ERROR_INVALID_HANDLE);
}

CUresult context_observe(CUcontext context)
{
    output_flush(NULL);
    context->fault_is_known = context->fault;
    return context->fault;
}

CUresult context_finish(CUcontext context)
{
    struct vector_clock clock = context->all_work; /* another thread may add work meanwhile */
    queue_wait_for_context(context);
    TELL_OBSERVER(waited, &clock);
    return context_observe(context);
}

/* ---- Creating and destroying ---- */

static void activate(CUcontext context, unsigned flags)
{
    *context = (struct CUctx_st){
        .object = context->object,
        .is_active = true,
        .id = ++contexts.activations,
        .flags = flags,
        .limits = {[CU_LIMIT_PRINTF_FIFO_SIZE] = 1 << 20,
                   [CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH] = 2,
                   [CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT] = 2048,
                   [CU_LIMIT_MAX_L2_FETCH_GRANULARITY] = 64},
    };
    context->legacy_stream = stream_create(context, CU_STREAM_DEFAULT, 0);
    contexts.active_count++;
}

static void destroy_owned(struct driver_object *object)
{
    if (object->kind == OBJECT_MODULE)
        module_destroy((CUmodule)object);
    else if (object->kind == OBJECT_BUFFER)
        buffer_destroy((struct buffer *)object);
    else if (object->kind == OBJECT_STREAM)
        stream_destroy((CUstream)object);
    else
        object_retire(object);
}

static void deactivate(CUcontext context)
{
    if (!context->is_active)
        return;
    context->is_active = false; /* so that no other thread adds work while we wait */
    context->is_ending = true;
    context_finish(context);
    context->is_ending = false;

    for (struct driver_object *object; (object = object_take_owned(context));)
        destroy_owned(object);
    arena_release(&context->arena);
    if (--contexts.active_count == 0)
        device_reset(driver.device);
}

static CUresult check_context_flags(unsigned flags)
{
    unsigned schedule = flags & CU_CTX_SCHED_MASK;
    return require(flags <= CU_CTX_FLAGS_MASK && (schedule & (schedule - 1)) == 0);
}

static CUresult push_context(CUcontext context)
{
    if (context_stack.count == MAX_CONTEXT_DEPTH)
        return CUDA_ERROR_OUT_OF_MEMORY;
    context_stack.items[context_stack.count++] = context;
    return CUDA_SUCCESS;
}

CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_device(device) ?: require(context) ?: check_context_flags(flags);
    if (error)
        return error;
    *context = object_create(OBJECT_CONTEXT, sizeof **context, NULL);
    activate(*context, flags);
    return push_context(*context);
}

CUresult cuCtxCreate_v4(CUcontext *context, CUctxCreateParams *parameters, unsigned flags,
                        CUdevice device)
{
    if (parameters && (parameters->numExecAffinityParams || parameters->cigParams))
        return driver_refuse("execution affinity or contexts shared with graphics");
    return cuCtxCreate_v2(context, flags, device);
}

CUresult cuCtxDestroy(CUcontext context)
{
    HOLD_DRIVER_LOCK;
    CUresult error = require(context) ?: check_is_context(context);
    if (error || context == contexts.primary)
        return error ?: CUDA_ERROR_INVALID_CONTEXT;
    deactivate(context);
    object_retire(&context->object);
    if (context == context_current())
        context_stack.count--;
    return CUDA_SUCCESS;
}

/* ---- The primary context ---- */

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_device(device) ?: require(context);
    if (error)
        return error;
    if (!contexts.primary)
        contexts.primary = object_create(OBJECT_CONTEXT, sizeof *contexts.primary, NULL);
    if (!contexts.primary->is_active && !contexts.primary->is_ending)
        activate(contexts.primary, contexts.primary_flags);
    contexts.primary_users++;
    return ANSWER(context, contexts.primary);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device)
{
    HOLD_DRIVER_LOCK;
    CUresult error =
        check_device(device) ?: require_else(contexts.primary_users, CUDA_ERROR_INVALID_CONTEXT);
    if (!error && --contexts.primary_users == 0)
        deactivate(contexts.primary);
    return error;
}

CUresult cuDevicePrimaryCtxReset(CUdevice device)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_device(device);
    if (error)
        return error;
    if (contexts.primary)
        deactivate(contexts.primary);
    contexts.primary_flags = 0;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_device(device) ?: check_context_flags(flags);
    if (error)
        return error;
    contexts.primary_flags = flags;
    if (contexts.primary)
        contexts.primary->flags = flags;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *is_active)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_device(device) ?: ANSWER(flags, contexts.primary_flags);
    return error ?: ANSWER(is_active, contexts.primary && contexts.primary->is_active);
}

/* ---- The thread's stack ---- */

CUresult cuCtxPushCurrent(CUcontext context)
{
    HOLD_DRIVER_LOCK;
    return check_is_context(context) ?: push_context(context);
}

CUresult cuCtxPopCurrent(CUcontext *context)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_driver() ?: require_else(context_current(), CUDA_ERROR_INVALID_CONTEXT);
    if (error)
        return error;
    if (context)
        *context = context_current();
    context_stack.count--;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context)
{
    HOLD_DRIVER_LOCK;
    CUresult error = context ? check_is_context(context) : check_driver();
    if (error)
        return error;
    if (context_stack.count)
        context_stack.count--;
    return context ? push_context(context) : CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context)
{
    /* Needs no lock: the stack is the thread's, and the device is set once. */
    return check_driver() ?: ANSWER(context, context_current());
}

/* ---- Questions and settings ---- */

CUresult cuCtxGetDevice_v2(CUdevice *device, CUcontext context)
{
    HOLD_DRIVER_LOCK;
    return find_context(&context) ?: ANSWER(device, 0);
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    return cuCtxGetDevice_v2(device, NULL);
}

CUresult cuCtxGetId(CUcontext context, unsigned long long *id)
{
    HOLD_DRIVER_LOCK;
    return find_context(&context) ?: ANSWER(id, context->id);
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version)
{
    enum { LAST_CHANGE_TO_CONTEXTS = 3020 };
    HOLD_DRIVER_LOCK;
    return find_context(&context) ?: ANSWER(version, LAST_CHANGE_TO_CONTEXTS);
}

CUresult cuCtxGetFlags(unsigned *flags)
{
    HOLD_DRIVER_LOCK;
    return check_context() ?: ANSWER(flags, context_current()->flags);
}

CUresult cuCtxSetFlags(unsigned flags)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_context() ?: check_context_flags(flags);
    if (error)
        return error;
    context_current()->flags = flags;
    if (context_current() == contexts.primary)
        contexts.primary_flags = flags;
    return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize_v2(CUcontext context)
{
    HOLD_DRIVER_LOCK;
    return find_context(&context) ?: capture_check_context_wait(context) ?: context_finish(context);
}

CUresult cuCtxSynchronize(void)
{
    return cuCtxSynchronize_v2(NULL);
}
