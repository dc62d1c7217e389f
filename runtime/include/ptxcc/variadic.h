/* The names of <stdarg.h>, where there is no host compiler to define them. */
#ifndef __PTXCC_VARIADIC_H
#define __PTXCC_VARIADIC_H

typedef struct __builtin_va_list va_list;

#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, ...) __builtin_va_arg(list, __VA_ARGS__)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define va_end(list) __builtin_va_end(list)

#endif
