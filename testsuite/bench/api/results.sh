# shellcheck shell=bash
# Every family of calls that the benchmark times succeeds, and runs all its kernels.
ptxcc "$SOURCE/testsuite/bench/api/calls.cu" -lcuda -o calls
./calls >families
[ -s families ]
while IFS= read -r family; do ptxrun ./calls "$family" 3000; done <families
