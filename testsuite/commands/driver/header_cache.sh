# shellcheck shell=bash
# A build with the cache gives the same object as one without, whatever has changed since the cache
# was filled.
for tree in tree next; do
    mkdir -p $tree/bin $tree/lib/ptxcc
    cp "$BUILD/bin/ptxcc" $tree/bin
    cp -RL "$BUILD/lib/ptxcc/include" $tree/lib/ptxcc
    chmod -R u+w $tree
done
echo '#define MARK 2' >>next/lib/ptxcc/include/ptxcc/qualifiers.h
export XDG_CACHE_HOME=$PWD/cache
cat >a.cu <<'END'
#include <stdio.h>
#include <cuda_runtime.h>
#include "cuda_runtime.h"
#include <assert.h>
#include <cmath>
#include <cstdlib>
#ifndef MARK
#define MARK 0
#endif
static __device__ int marks[2] = {MARK};
__global__ void k(double *p) { assert(p); *p = M_PI * marks[0]; }
double mark = MARK * M_PI;
END
same() {
    tree/bin/ptxcc -v -c a.cu -o with.o "$@" 2>log
    PTXCC_CACHE_SIZE=0 tree/bin/ptxcc -c a.cu -o without.o "$@"
    cmp with.o without.o
}
was_used() { grep -F -- -fpch-preprocess log; }
was_made() { grep c++-header log; }

same
was_used
was_made
cp with.o first.o
same -rdc=true -DNDEBUG
was_used
same -DM_PI=3 -w

# Headers of the user's that hide the system's, by each way of naming a folder. They may hold CUDA.
mkdir wrap empty
printf '%s\n' '#ifndef MARK' '#define MARK 1' '__device__ int wrapped;' '#endif' \
    '#include_next <stdlib.h>' '#include_next <math.h>' >wrap/math.h
same -Iwrap
not cmp with.o first.o
same -isystem wrap
CPATH=$PWD/wrap same
CPLUS_INCLUDE_PATH=wrap same
same -Iempty -I/usr/include
was_used
cmp with.o first.o

# A wrapper around the compiler, which adds a library as mpicxx does. Its flags change, and its
# folder gains a header.
# shellcheck disable=SC2016 # the wrapper expands them
printf '%s\n' '#!/bin/sh' 'case " $* " in *" -"[cES]" "*) ;; *) set -- "$@" -lm ;; esac' \
    'exec g++ -isystem later $EXTRA "$@"' >wrapper
chmod +x wrapper
same -ccbin ./wrapper
was_used
EXTRA=-DM_PI=3 same -ccbin ./wrapper -w
mkdir later
printf '%s\n' '#define MARK 3' '#include_next <math.h>' >later/math.h
same -ccbin ./wrapper
not cmp with.o first.o

# Our own headers change, in place and by moving an older tree there.
echo '#define MARK 4' >>tree/lib/ptxcc/include/ptxcc/qualifiers.h
sleep 0.1 # nothing is kept of a file that changed within the clock's last tick
same
was_made
mv tree previous
mv next tree
sleep 0.1
same
was_made

# The rule for make lists the same headers.
same -MD -MF with.d
PTXCC_CACHE_SIZE=0 tree/bin/ptxcc -c a.cu -o without.o -MD -MF without.d
tree/bin/ptxcc -c a.cu -o without.o -MD -MF with.d
diff <(tr -d '\\ ' <with.d | sort) <(tr -d '\\ ' <without.d | sort)
