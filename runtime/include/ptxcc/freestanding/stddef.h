/* <stddef.h>, for a compilation that has no host compiler (C11 7.19). */
#ifndef __PTXCC_STDDEF_H
#define __PTXCC_STDDEF_H

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef struct {
    alignas(16) long long __room[4];
} max_align_t;

#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)

#endif
