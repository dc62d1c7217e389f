# shellcheck shell=bash
# For `make check-forms`: all trials of every instruction, and many random kernels, in each version.
require libllvm
for vectors in avx512 avx2; do
    can_use $vectors || continue
    for lanes in 32 16 8 1; do
        PTXCC_SIMD=$vectors compiled $lanes ptxrun "$BUILD/testsuite/instructions/instructions"
    done
done
SEEDS=300 "$BUILD/testsuite/executor/random/random_test"
