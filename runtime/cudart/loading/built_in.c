/* The static runtime's executor: the driver that is linked into the same object. */
#include "runtime/cudart/loading/loading.h"

bool load_executor(struct driver_table *table)
{
    *table = (struct driver_table){
#define FUNCTION(name) .name = name,
#include "runtime/driver/functions.def"
        .is_executor = true,
    };
    return true;
}
