/* Of this header, we have the functions that begin with __pipeline_. */
#include "cuda_pipeline_primitives.h"
