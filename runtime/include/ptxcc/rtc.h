/* What NVRTC declares of the C and C++ libraries. It must be no more than that: programs know that
 * it has no <stdint.h> or <limits.h>, and declare int64_t, INT_MAX and the like for themselves. */
#ifndef __PTXCC_RTC_H
#define __PTXCC_RTC_H

typedef unsigned long size_t;
typedef long ptrdiff_t, clock_t;

#ifdef __CUDACC_RTC_INT128__
typedef __int128 __int128_t;
typedef unsigned __int128 __uint128_t;
#endif

#define NULL 0

#include "assertion.h"
#include "variadic.h"

#ifdef __NV_BUILTIN_INITIALIZER_LIST
#include "initializer_list.h"
#endif
#ifdef __NV_BUILTIN_MOVE_FORWARD
#include "move_forward.h"
#endif

namespace std
{
#if __cplusplus >= 201703L
enum class align_val_t : size_t {};
#endif
} // namespace std

#endif
