// clang-format off
// A message has the true column, and a note for each macro that its token came through.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=note:
// RUN: ptxcc --emit=tokens %s | FileCheck %s --check-prefix=TOKENS
#define SQUARE(x) ((x) * (x) * factr)
#define AREA(r) \
    (3 * SQUARE(r))
#define SUM(a, b) a + b

__global__ void kernel(int *p)
{
    // CHECK: places.cu:[[@LINE+5]]:14: error: 'factr' is not declared
    // CHECK: places.cu:5:32: note: in the expansion of the macro 'SQUARE'
    // CHECK: places.cu:7:10: note: in the expansion of the macro 'AREA'
    // TOKENS: places.cu:[[@LINE+2]]:19 number 2{{$}}
    // TOKENS: places.cu:[[@LINE+1]]:14 name factr from SQUARE, in AREA
    p[0]  =  AREA(2);
    // An argument stands where it was written.
    // CHECK: places.cu:[[@LINE+2]]:26: error: 'second' is not declared
    p[1] = SUM(1,
               /* two */ second);
    // CHECK: places.cu:[[@LINE+2]]:5: error: 'third' is not declared
    p[2] = 1 + \
    third;
}
