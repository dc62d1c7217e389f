// clang-format off
// Each mistake gets its place, and the preprocessor goes on to the next.
// RUN: not ptxcc -ptx %s -o out.ptx 2>messages && test ! -e out.ptx
// RUN: FileCheck %s --implicit-check-not=error: --implicit-check-not=warning: <messages
#define PAIR(a, b) a##b
// CHECK: errors.cu:[[@LINE+2]]:3: error: the macro 'PAIR' takes 2 arguments, but is given 1
// CHECK: errors.cu:[[@LINE-2]]:9: note: it is defined here
  PAIR(1)
// CHECK: [[@LINE+1]]:6: error: pasting '+' and '/' does not give one token
PAIR(+, /)
// CHECK: [[@LINE+2]]:9: warning: the macro 'PAIR' is redefined
// CHECK: note: it was defined here
#define PAIR(a, b) b##a
#define PAIR(a, b)    b##a /* the same */
// CHECK: [[@LINE+1]]:18: error: the macro already has a parameter of this name
#define TWICE(a, a)
// CHECK: [[@LINE+1]]:19: error: a parameter of the macro must follow '#'
#define QUOTE(a) #b
// CHECK: [[@LINE+1]]:16: error: '##' needs a token on each side
#define EDGE a ##
// CHECK: [[@LINE+1]]:9: error: 'and' cannot be the name of a macro
#define and &&
// CHECK: [[@LINE+1]]:2: error: #ifdef needs the name of a macro
#ifdef
// CHECK: [[@LINE+1]]:9: error: the condition ends too soon after this
#elif 1 +
// CHECK: [[@LINE+1]]:7: error: '1.5' is not an integer
#elif 1.5
// CHECK: [[@LINE+1]]:2: error: the condition divides by zero
#elif 1 % 0
// CHECK: [[@LINE+1]]:14: error: '(' cannot stand here in a condition
#elif MISSING(1)
#else
// CHECK: [[@LINE+1]]:2: error: #else after #else
#else
// CHECK: [[@LINE+1]]:8: warning: #endif ignores what follows here
#endif NAME
// CHECK: [[@LINE+1]]:2: error: #endif without #if
#endif
// CHECK: [[@LINE+1]]:2: error: #embed is not a directive that ptxcc knows
#embed "data"
// CHECK: [[@LINE+1]]:2: error: #error it won't do
#error it won't do
// CHECK: [[@LINE+1]]:2: warning: #warning take care
#warning take care
#pragma GCC poison forbidden
// CHECK: [[@LINE+1]]:5: error: 'forbidden' is poisoned
int forbidden;
// CHECK: [[@LINE+1]]:10: error: cannot find the header 'absent.h'
#include "absent.h"
#error nothing more is read
