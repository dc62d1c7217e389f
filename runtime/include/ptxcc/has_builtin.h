/* The host compiler preprocesses the device side, but ptxcc compiles it, so `__has_builtin` must
 * answer for ptxcc. Each built-in has a macro that makes 1 the second argument below. The compiler
 * defines those of its own, and these are the device library's. */
#ifndef __PTXCC_HAS_BUILTIN_H
#define __PTXCC_HAS_BUILTIN_H

#ifdef __CUDA_ARCH__
#undef __has_builtin
#define __has_builtin(name) __PTXCC_SECOND_OF(__PTXCC_HAS##name, 0, )
#define __PTXCC_SECOND_OF(...) __PTXCC_SECOND(__VA_ARGS__)
#define __PTXCC_SECOND(first, second, ...) second

#define __PTXCC_HAS__builtin_bswap16 , 1
#define __PTXCC_HAS__builtin_bswap32 , 1
#define __PTXCC_HAS__builtin_bswap64 , 1
#define __PTXCC_HAS__builtin_clz , 1
#define __PTXCC_HAS__builtin_clzl , 1
#define __PTXCC_HAS__builtin_clzll , 1
#define __PTXCC_HAS__builtin_ctz , 1
#define __PTXCC_HAS__builtin_ctzl , 1
#define __PTXCC_HAS__builtin_ctzll , 1
#define __PTXCC_HAS__builtin_ffs , 1
#define __PTXCC_HAS__builtin_ffsl , 1
#define __PTXCC_HAS__builtin_ffsll , 1
#define __PTXCC_HAS__builtin_memcmp , 1
#define __PTXCC_HAS__builtin_memcpy , 1
#define __PTXCC_HAS__builtin_memmove , 1
#define __PTXCC_HAS__builtin_memset , 1
#define __PTXCC_HAS__builtin_parity , 1
#define __PTXCC_HAS__builtin_parityl , 1
#define __PTXCC_HAS__builtin_parityll , 1
#define __PTXCC_HAS__builtin_popcount , 1
#define __PTXCC_HAS__builtin_popcountl , 1
#define __PTXCC_HAS__builtin_popcountll , 1
#define __PTXCC_HAS__builtin_strlen , 1
#endif

#endif
