/* Driver API functions, for a program that does not link the driver. They are those of the driver
 * that the runtime has chosen. */
#include "runtime/cudart/cudart.h"

cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                             unsigned long long flags,
                                             enum cudaDriverEntryPointQueryResult *outcome)
{
    return runtime_report(runtime_start()
                              ?: DRIVER(cuGetProcAddress, name, function, (int)version, flags,
                                        (CUdriverProcAddressQueryResult *)outcome));
}

cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    enum cudaDriverEntryPointQueryResult *outcome)
{
    return cudaGetDriverEntryPointByVersion(name, function, CUDART_VERSION, flags, outcome);
}
