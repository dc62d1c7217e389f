/* The handlers of operations. They are written once, in this folder's other headers, and compiled
 * three times: by baseline.c, avx2.c and avx512.c. */
#ifndef RUNTIME_EXECUTOR_LANES_HANDLERS_H
#define RUNTIME_EXECUTOR_LANES_HANDLERS_H

#include "runtime/executor/code.h"

handler *find_baseline_handler(const struct operation *operation);
handler *find_avx2_handler(const struct operation *operation);
handler *find_avx512_handler(const struct operation *operation);

#endif
