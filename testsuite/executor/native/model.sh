# shellcheck shell=bash
# Compiled code follows the execution model: its tests pass with every kernel compiled.
require avx2
require libllvm
for test in addresses.ptx calls.ptx deadlocks.cu faults.cu mbarrier.cu no_false_deadlocks.cu fused_blocks.cu \
    progress.cu special_registers.ptx; do
    for lanes in 32 1; do
        compiled $lanes "$SOURCE/testsuite/tools/run-test" "$SOURCE/testsuite/executor/model/$test"
    done
done
ptxcc "$SOURCE/testsuite/executor/model/fast_paths.cu" -o fast_paths
for vectors in avx512 avx2; do
    can_use $vectors || continue
    PTXCC_SIMD=$vectors compiled 32 ./fast_paths | grep PASS
done
