/* The static runtime's executor: the driver that is linked into the same object, unless the process
 * has a better one. */
#include "runtime/cudart/loading/loading.h"

bool load_executor(struct driver_table *table)
{
    const struct executor_copy *executor = loader_choose_executor(&executor_copy);
    if (executor && executor != &executor_copy) {
        read_executor(executor, table);
        return true;
    }
    *table = (struct driver_table){
#define FUNCTION(name) .name = name,
#include "runtime/driver/functions.def"
        .is_executor = true,
    };
    return true;
}
