/* Reversing the bytes of an integer, for both sides. */
#ifndef __PTXCC_INTRINSICS_BYTE_ORDER_H
#define __PTXCC_INTRINSICS_BYTE_ORDER_H

#include "ptxcc/qualifiers.h"

__PTXCC_BOTH unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
__PTXCC_BOTH unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
__PTXCC_BOTH unsigned long long __nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }

#endif
