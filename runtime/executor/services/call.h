/* One thread's call of a function that the executor provides. Every byte that such a function
 * reads or writes is checked, since the pointers are the kernel's. */
#ifndef RUNTIME_EXECUTOR_SERVICES_CALL_H
#define RUNTIME_EXECUTOR_SERVICES_CALL_H

#include "runtime/executor/services/services.h"

struct call {
    struct thread thread;
    const struct operation *operation;
    struct arena arena; /* lasts for the call */
};

/* Calls `service` for each active lane, in order, and gives the lane its result. */
void call_serve(const struct operation *operation, struct gang *gang,
                u64 (*service)(struct call *));

/* The addresses are generic. A bad one is a fault. */
void call_read(struct call *call, u64 address, void *bytes, size_t size);
void call_write(struct call *call, u64 address, const void *bytes, size_t size);

/* The kernels' heap. The first returns 0 without room, and the second false if the address is not
 * one that the first gave. */
u64 call_allocate(struct call *call, u64 size, u64 alignment);
bool call_free(struct call *call, u64 address);

#endif
