/* C11 7.19. */
#ifndef __PTXCC_STDDEF_H
#define __PTXCC_STDDEF_H

#include "notice.h"

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef struct {
    alignas(16) long long __room[4];
} max_align_t;

#undef NULL
#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)

#endif
