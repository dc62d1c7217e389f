/* The handlers, compiled for x86 processors with AVX-512. */
#if defined __x86_64__ && !defined __clang__
#pragma GCC target("avx512f,avx512vl,avx512bw,avx512dq,fma,bmi,bmi2,popcnt,prefer-vector-width=512")
#endif

#include "runtime/executor/lanes/choose.h"

const struct vector_set avx512_vectors = {choose_handler, VECTOR_LANES};
