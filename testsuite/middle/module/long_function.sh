# shellcheck shell=bash
# A function that is long enough for the limits on searches, and for being moved in memory, computes
# what g++'s build of it does.
awk 'BEGIN {
    print "extern \"C\" __global__ void kernel(unsigned *data) { unsigned x = data[threadIdx.x], kept = x;"
    print "for (int round = 0; round < data[4]; round++) { unsigned early = x * 3;"
    for (i = 1; i <= 600; i++)
        printf "if (x %% 7 < %d) { x = x * 5 + %d; data[threadIdx.x] ^= x; } else if (x %% 997 == 1) break;\n", i % 7, i
    print "kept += early; } data[threadIdx.x] += x + kept; }"
}' >long.cu
ptxcc -G -ptx long.cu -o plain.ptx
ptxcc -ptx long.cu -o optimised.ptx
ptxrun plain.ptx kernel --block 4 'u32[]=1,22,333,4444,5' >expected
ptxrun optimised.ptx kernel --block 4 'u32[]=1,22,333,4444,5' | diff expected -

sed 's/extern "C" __global__//; s/threadIdx.x/thread/g; s/\*data)/*data, int thread)/' long.cu >host.cpp
cat >>host.cpp <<'END'
#include <stdio.h>
int main()
{
    unsigned data[] = {1, 22, 333, 4444, 5};
    for (int thread = 0; thread < 4; thread++)
        kernel(data, thread);
    printf("kernel_param_0: %u %u %u %u 5\n", data[0], data[1], data[2], data[3]);
}
END
g++ -w host.cpp -o host
./host | diff expected -
