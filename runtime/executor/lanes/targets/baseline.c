/* The handlers, compiled for any processor. */
#include "runtime/executor/lanes/choose.h"

const struct vector_set baseline_vectors = {choose_handler, VECTOR_LANES};
