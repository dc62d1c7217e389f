# shellcheck shell=bash
# The benchmarks get their answers right, both interpreted and compiled as soon as they can be,
# and the checkers find no error in them, but for the race that a breadth-first search intends.
bench=$SOURCE/testsuite/bench
cc -O1 -c "$bench"/harness/{common,cuda}.c
for folder in "$bench"/kernels/*; do
    cc -O1 "$folder/main.c" common.o cuda.o -ldl -lm -o benchmark
    ptxcc -ptx "$folder/kernel.cu" -o kernel.ptx
    for PTXCC_SIMD in avx512 avx2 baseline; do
        can_use $PTXCC_SIMD || continue
        for PTXCC_COMPILE_AFTER in 0 1; do
            export PTXCC_SIMD PTXCC_COMPILE_AFTER
            BENCH_SCALE=small ptxrun ./benchmark | grep ' ok$'
        done
    done
    if [ "${folder##*/}" = bfs ]; then
        BENCH_SCALE=small not ptxrun --check ./benchmark 2>&1 | grep 'error: race'
    else
        BENCH_SCALE=small ptxrun --check ./benchmark | grep ' ok$'
    fi
done

# Events, which time the benchmarks on a GPU, give a time that is not zero.
BENCH_SCALE=small BENCH_CLOCK=events ptxrun ./benchmark | grep '[1-9].* ok$'
