# shellcheck shell=bash
# gpu-tests/run gathers verdicts, ratios and answers, and keeps to its time. The programs here are
# scripts: a benchmark prints what its PTX file holds.
mkdir -p tests/programs
cp "$SOURCE"/testsuite/gpu/{run,timings.awk} tests
script() { printf '#!/bin/sh\n%s\n' "$2" >"tests/$1" && chmod +x "tests/$1"; }
benchmark() {
    mkdir -p "tests/benchmarks/$1"
    # shellcheck disable=SC2016 # for the script to expand
    script "benchmarks/$1/run" 'cat "$1" && grep -q ok "$1"'
    echo "$1 $2" >"tests/benchmarks/$1/ptxcc.ptx"
    echo "$1 $3" >"tests/benchmarks/$1/nvcc.ptx"
}

# shellcheck disable=SC2016
script instructions 'if [ "$3" = 1/8 ]; then echo "device Some GPU 2"; fi; printf "form $3\nhalf"'
script programs/api-runtime-memory-allocation 'echo words'
benchmark faster '1.0 ok' '2.0 ok'
benchmark slower '1.28 ok' '1.0 ok'
tests/run results
grep -x 'slower  *1.28  *1.0  *1.280' results/timings.txt
grep -x 'geometric mean 0.800; target 1.00: met' results/timings.txt
grep -x 'worst 1.280, slower; target 1.15: missed' results/timings.txt
grep '^21 passed and 0 failed' results/summary.txt
grep -x words results/logs.txt
diff results/some-gpu-2.answers <(echo 'device Some GPU 2' && printf 'form %s/8\n' {1..8})

benchmark wrong '0.1 WRONG' '1.0 ok'
script programs/fails 'exit 3'
script programs/hangs 'exec sleep 100'
PROGRAM_LIMIT=3 not tests/run results
grep -x 'FAIL: wrong-ptxcc: status 1' results/summary.txt
grep -x 'FAIL: fails: status 3' results/summary.txt
grep '^FAIL: hangs: killed' results/summary.txt
grep -x 'geometric mean 0.800; target 1.00: unknown' results/timings.txt

TIME_LIMIT=0 not tests/run results
grep -x 'FAIL: hangs: no time was left for it' results/summary.txt
grep '^0 passed' results/summary.txt
