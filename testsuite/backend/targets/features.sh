# shellcheck shell=bash
# Inline PTX raises .version to what it needs, and is an error on a target that lacks it.
# shellcheck source=/dev/null
source "$SOURCE/testsuite/backend/targets/features.bash"

while read -r target version instruction; do
    compile "$target" "$instruction"
    grep -x ".version $version" asm.ptx
    older=$(target_before "$target")
    [ -z "$older" ] || not compile "$older" "$instruction" 2>&1 | grep "needs sm_.*, and the target is sm_$older;"
done < <(features)

not compile 80 'shfl.idx.b32 a, a, 0, 31;' 2>&1 | grep "'shfl.idx.b32' needs '.sync'"
compile 103f 'tcgen05.fence::after_thread_sync;'
not compile 120a 'tcgen05.fence::after_thread_sync;' 2>&1 | grep 'needs sm_100f or sm_110f,'

# The error is at the user's line, for each architecture, and code that is compiled out is no error.
cat >sum.cu <<'END'
__global__ void sum(int *p)
{
#if __CUDA_ARCH__ >= OLDEST
    asm volatile("redux.sync.add.s32 %0, %0, -1;" : "+r"(*p));
#endif
}
END
not ptxcc -c -DOLDEST=0 sum.cu 2>&1 | grep "^sum.cu:4:.*error: this 'redux.sync.add.s32' needs sm_80 or later"
not ptxcc -c -DOLDEST=0 -arch=all-major sum.cu
ptxcc -c -DOLDEST=800 -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80 sum.cu
