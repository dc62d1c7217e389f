/* The shared runtime's executor: the driver that is installed with it. */
#include "runtime/cudart/loading/loading.h"

bool load_executor(struct driver_table *table)
{
    const struct executor_copy *executor = loader_open_executor();
    if (executor)
        read_executor(executor, table);
    return executor;
}
