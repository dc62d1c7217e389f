# shellcheck shell=bash
# Sources, objects, libraries, PTX and IR mix on one command line.
project=$SOURCE/testsuite/commands/project
echo 'int from_c(void) { int class = 4; return class; }' >plain.c
ptxcc -ptx -rdc=true "$project/scale.cu"
ptxcc -dc "$project/apply.cu"
ptxcc -std=c++14 "$project/main.cpp" plain.c apply.o scale.ptx -o mixed
./mixed | grep -x PASS

ptxcc --emit=ir -rdc=true "$project/scale.cu" -o scale.ir
ptxcc -c "$project/main.cpp"
ptxcc -run main.o apply.o scale.ir | grep -x PASS

# A shared library, with either runtime.
for runtime in static shared; do
    ptxcc -shared -Xcompiler -fPIC -rdc=true -cudart $runtime "$project/apply.cu" \
        "$project/scale.cu" -o libapply.so
    ptxcc -run -cudart $runtime main.o -L. -lapply -Xlinker -rpath,"$PWD" | grep -x PASS
done

# Another toolkit's folders do not hide ours.
mkdir toolkit
echo '#error not ours' >toolkit/cuda_runtime.h
echo 'not a library' | tee toolkit/libcudart.so >toolkit/libcuda.so
echo '#define EXTRA 0' >toolkit/extra.h
printf '%s\n' '#include <cuda_runtime.h>' '#include <extra.h>' 'int main() { return cudaFree(EXTRA); }' >a.cpp
ptxcc -run -x cu a.cpp -Itoolkit -Ltoolkit -lcudart -lcuda -lcurand -lnvToolsExt

# Both sides read a piped source, and only the host side knows this one's kernel.
echo '#define STATUS 0' >status.h
piped() {
    printf '%s\n' '#include <vector>' '#include "status.h"' \
        'template <class T> __global__ void k(T x) { printf("%d %s\n", x, __FILE__); }' \
        'int main() { k<<<1, 1>>>(7); return cudaDeviceSynchronize() + STATUS; }'
}
piped | ptxcc -x cu -c - -MMD -MP
ptxcc -run stdin.o | grep -x '7 <stdin>'
diff stdin.d <(printf '%s\n' 'stdin.o: status.h' 'status.h:')
piped >saved.cu
ptxcc -x cu -run - <saved.cu | grep -x '7 <stdin>'
ptxcc -x cu -run <(piped) | grep -x '7 <stdin>'
piped | ptxcc -x cu -ptx - -o - | grep 'entry _Z1kIiEvT_'
echo '__global__ void k() { absent(); }' | not ptxcc -x cu -c - 2>&1 | grep '^<stdin>:1:23: error'
echo 'int main() { return 0; }' | ptxcc -x c++ -run -

echo 'this is not PTX' >bad.ptx
not ptxcc -c bad.ptx 2>&1 | grep 'bad.ptx:1'
