/* The shared runtime's executor: the libcuda.so.1 in its own folder, wherever that now is. */
#include "runtime/cudart/loading/loading.h"

/* The loader expands $ORIGIN to the folder of the library that calls it. */
bool load_executor(struct driver_table *table)
{
    return load_driver_library("$ORIGIN/libcuda.so.1", table);
}
