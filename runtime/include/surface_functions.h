/* Programs include this for functions that every .cu file already has. */
#include "cuda_runtime.h"
