# shellcheck shell=bash
# A missing oracle is reported as a skip, never hides a failure, and is noticed by check-skips.
tools=$SOURCE/testsuite/tools
mkdir testsuite
results_of() {
    echo "$2" >"$1.sh"
    NVCC='' PTXAS='' "$tools/test-driver" "$SOURCE/build-aux/test-driver" --test-name "$1" \
        --log-file "testsuite/$1.log" --trs-file "testsuite/$1.trs" -- "$tools/run-test" "$1.sh" >/dev/null
    sed -n 's/^:test-result: //p' "testsuite/$1.trs" | xargs
}
[ "$(results_of whole 'require bash')" = PASS ]
"$tools/check-skips" .

[ "$(results_of part 'check_with_ptxas nothing.ptx')" = 'PASS SKIP ptxas' ]
[ "$(results_of compared 'require nvcc; false')" = SKIP ]
[ "$(results_of failing 'can_use nvcc || false')" = FAIL ]
"$tools/check-skips" . nvcc ptxas
not "$tools/check-skips" . nvcc | grep 'NOT ALLOWED: 1 skipped for want of ptxas'

[ "$(results_of silent 'exit 77')" = SKIP ]
not "$tools/check-skips" . nvcc ptxas
