# shellcheck shell=bash
# Csmith's programs print g++'s checksum when they run as one device thread; every fourth with -G too.
# FIRST_SEED and SEED_COUNT choose them; `make sweep-csmith` tries 2,000. A program that g++ refuses,
# or that takes it a second, is passed over.
# Structs are not packed: Csmith points at their members, which a GPU refuses as misaligned.
# REQUIRES: csmith
first=${FIRST_SEED:-1} count=${SEED_COUNT:-4} compared=0 failures=0
flags=(-w -I"$SOURCE/testsuite/middle/random" -I"$(dirname "$(command -v csmith)")/../include/csmith")

agrees() {
    ptxcc "${flags[@]}" "$@" -ptx program.cu -o program.ptx &&
        (ulimit -t 120 && ptxrun program.ptx kernel) | cmp -s expected -
}

set +x
for ((seed = first; compared < count && seed < first + 2 * count + 10; seed++)); do
    csmith --seed "$seed" --lang-cpp --no-argc --no-packed-struct --max-funcs $((2 + seed % 6)) |
        sed 's/.*& operator=/__device__ &/' >program.cu
    if ! g++ "${flags[@]}" -Wno-narrowing -x c++ program.cu -o host 2>/dev/null ||
        ! (ulimit -t 1 && ./host >expected; exit) 2>/dev/null; then
        continue
    fi
    compared=$((compared + 1))
    if ! agrees --verify-each || { ((seed % 4 == 0)) && ! agrees -G; }; then
        echo "FAILED: seed $seed"
        failures=$((failures + 1))
    fi
done
echo "$compared programs from seeds $first to $((seed - 1)): $failures failed"
[ "$failures" = 0 ] && [ "$compared" = "$count" ]
