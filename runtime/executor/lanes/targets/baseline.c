/* The handlers, compiled for any processor. */
#include "runtime/executor/lanes/choose.h"

handler *find_baseline_handler(const struct operation *operation)
{
    return choose_handler(operation);
}
