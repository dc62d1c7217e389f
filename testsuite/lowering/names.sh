# shellcheck shell=bash
# Every name that we make is one that g++ makes, and every kernel has the name that nvcc gives it.
program=declarations.cu
cp "$SOURCE/testsuite/lowering/declarations.cuh" $program

ptxcc -rdc=true --emit=ir --passes= "$program" |
    sed -nE 's/^(kernel|func|global) @([^($ ]*).*/\2/p' | sort >ours
g++ -x c++ -c -w -fkeep-static-functions -D__device__= -D__global__= -D__constant__= "$program" -o host.o
nm host.o | awk '{ print $NF }' | sort >theirs
[ "$(wc -l <ours)" -ge 45 ]
comm -23 ours theirs | diff - /dev/null

# nvcc has a scheme of its own for what is private to a file.
kernels() { sed -nE 's/^\.visible \.entry ([^(]*).*/\1/p' "$1" | sort; }
require nvcc
"$NVCC" -w -ptx "$program" -o theirs.ptx
ptxcc -ptx "$program" -o ours.ptx
diff <(kernels ours.ptx) <(kernels theirs.ptx)
