/* cuRAND's host interface is a closed library, which ptxcc does not have. Many programs include
 * this header beside curand_kernel.h and use nothing from it, so only a use is an error. */
#ifndef CURAND_H_
#define CURAND_H_

#include "cuda_runtime.h"

#endif
