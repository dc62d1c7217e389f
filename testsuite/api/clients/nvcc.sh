# shellcheck shell=bash
# nvcc's programs run on our libraries, or are told how to be rebuilt.
require nvcc
nvcc() { "$NVCC" -w -cudart shared "$@" -o program; }
example=$SOURCE/examples/vector_add.cu
project=$SOURCE/testsuite/commands/project

nvcc "$example" -compress-mode=speed --default-stream per-thread
ptxrun ./program | grep -x PASS
nvcc -rdc=true "$project"/{main.cpp,apply.cu,scale.cu}
ptxrun ./program | grep -x PASS
for test in graphs conditionals; do
    nvcc "$SOURCE/testsuite/api/runtime/graphs/$test.cu"
    ptxrun ./program
done

nvcc "$example" -gencode arch=compute_80,code=sm_80
not ptxrun ./program 2>&1 | grep 'holds no PTX.*rebuild it'
"$NVCC" "$example" -o program
not ptxrun ./program 2>&1 | grep "rebuild it with 'nvcc -cudart shared'"
