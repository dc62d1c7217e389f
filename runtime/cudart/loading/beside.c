/* The shared runtime's executor: the driver that is installed with it. */
#include "runtime/cudart/loading/loading.h"
#include "runtime/loader/loader.h"

bool load_executor(struct driver_table *table)
{
    void *driver = loader_open_executor();
    if (driver)
        read_driver(driver, table);
    return driver;
}
