/* The types and macros of the C headers that nvcc includes for every program.
 *
 * Reading those headers would take longer than the rest of a compilation, so the device side uses
 * this instead. A program may still include them: a system header may redefine any macro, and a
 * typedef may be repeated. The values are those of 64-bit Linux.
 */
#ifndef __PTXCC_C_MACROS_H
#define __PTXCC_C_MACROS_H

#include "integer_limits.h"
#include "math/macros.h"

#include <stddef.h>

typedef long ssize_t, clock_t, time_t;
typedef __int128 __int128_t;
typedef unsigned __int128 __uint128_t;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char u_int8_t, u_char;
typedef unsigned short u_int16_t, u_short;
typedef unsigned u_int32_t, u_int;
typedef unsigned long u_int64_t, u_long;

namespace std
{
using ::ptrdiff_t;
using ::size_t;
typedef decltype(nullptr) nullptr_t;
} // namespace std

#define RAND_MAX 2147483647
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define CLOCKS_PER_SEC 1000000L

#endif
