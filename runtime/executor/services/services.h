/* The handlers of operations that need no vectors. */
#ifndef RUNTIME_EXECUTOR_SERVICES_SERVICES_H
#define RUNTIME_EXECUTOR_SERVICES_SERVICES_H

#include "runtime/executor/state/fault.h"

/* special.c */
handler run_constant, run_parameter, run_special, run_clock, run_active_mask;
handler run_fence, run_check_stack, run_trap;

handler run_print, run_allocate, run_free, run_assert_fail; /* library.c */
handler run_texture, run_texture_query, run_surface;        /* texture.c */
handler run_device_call;                                    /* nested/calls.c */

#endif
