/* Tells the checkers of the calls that fail, which a program that ignores errors never shows. */
#include "runtime/driver/driver.h"

/* After a kernel's fault every call fails, and the fault has had its report. */
static bool is_consequence(CUresult error)
{
    CUcontext context = context_current();
    return error == CUDA_ERROR_DEINITIALIZED || (context && context->fault == error);
}

void driver_note_refusal(CUresult error, const char *refusal)
{
    const char *name = "an unknown error";
    if (!driver.options.observer || is_consequence(error))
        return;
    cuGetErrorName(error, &name);
    TELL_OBSERVER(failed, &(struct failure){name, refusal, .is_launch = !refusal});
}

void ptxccNoteError(int error, const char *name, bool is_launch)
{
    HOLD_DRIVER_LOCK;
    if (!driver.options.observer || lock_check_caller())
        return;
    if (!error)
        TELL_OBSERVER(failed, NULL);
    else if (!is_consequence((CUresult)error))
        TELL_OBSERVER(failed, &(struct failure){name, NULL, is_launch, true});
}
