/* The handlers, compiled for x86 processors with AVX2. */
#if defined __x86_64__ && !defined __clang__
#pragma GCC target("avx2,fma,bmi,bmi2,popcnt")
#endif

#include "runtime/executor/lanes/choose.h"

const struct vector_set avx2_vectors = {choose_handler, VECTOR_LANES};
