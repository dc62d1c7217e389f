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

echo 'this is not PTX' >bad.ptx
not ptxcc -c bad.ptx 2>&1 | grep 'bad.ptx:1'
