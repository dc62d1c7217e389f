# shellcheck shell=bash
# Random kernels give the same results from our optimised PTX, from our -G PTX, and from nvcc's. Every
# .uni and .aligned in them holds. FIRST_SEED and SEED_COUNT choose them; `make sweep-kernels` tries 2,000.
first=${FIRST_SEED:-1} count=${SEED_COUNT:-20} batch=20 failures=0
ptxcc "$SOURCE/testsuite/middle/random/launch.cu" -o launch -lcuda

results() {
    local compiler=$1
    shift
    "$compiler" -w -ptx "$@" kernels.cu -o kernels.ptx &&
        ptxrun --check=barrier-divergence ./launch kernels.ptx "${names[@]}"
}

set +x
for ((seed = first; seed < first + count; seed += batch)); do
    size=$((first + count - seed < batch ? first + count - seed : batch))
    mapfile -t names < <(seq -f 'kernel%.0f' "$seed" $((seed + size - 1)))
    "$BUILD/testsuite/middle/random/generate" "$seed" "$size" >kernels.cu
    if ! {
        results ptxcc -G >expected &&
            results ptxcc --verify-each | diff expected - &&
            check_with_ptxas -O0 -arch=sm_90 kernels.ptx &&
            { ! can_use nvcc || results "$NVCC" | diff expected -; }
    }; then
        echo "FAILED: generate $seed $size"
        failures=$((failures + 1))
    fi
done
echo "$count kernels from seed $first: $failures batches failed"
[ "$failures" = 0 ]
require nvcc # or the kernels were compared only with ourselves
