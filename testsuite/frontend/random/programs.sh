# shellcheck shell=bash
# Random C++ programs print the same as device code and as g++ builds them. FIRST_SEED and SEED_COUNT
# choose them; `make sweep-programs` tries 5,000. Each batch takes the next of the ways to build.
first=${FIRST_SEED:-1} count=${SEED_COUNT:-40} batch=10 failures=0
modes=(-DFN=__device__ '-DFN=__host__ __device__' -DFN=__device__ '-DFN=__host__ __device__')
options=(--verify-each --verify-each -G -rdc=true)

set +x
for ((seed = first; seed < first + count; seed += batch)); do
    size=$((first + count - seed < batch ? first + count - seed : batch))
    way=$((seed / batch % ${#modes[@]}))
    "$BUILD/testsuite/frontend/random/generate" "$seed" "$size" >programs.cu
    common=(-std=c++17 -w -I"$SOURCE/testsuite/frontend/random")
    if ! {
        g++ "${common[@]}" -Wno-packed-bitfield-compat -x c++ programs.cu -o oracle &&
            ./oracle >expected && [ -s expected ] &&
            ptxcc "${common[@]}" "${modes[way]}" "${options[way]}" programs.cu -o programs &&
            ./programs | diff expected -
    }; then
        echo "FAILED: generate $seed $size, with ${modes[way]} ${options[way]}"
        failures=$((failures + 1))
    fi
done
echo "$count programs from seed $first: $failures batches failed"
[ "$failures" = 0 ]
