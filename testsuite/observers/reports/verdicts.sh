# shellcheck shell=bash
# What --check prints and returns, and what --report keeps.
ptxcc -g "$SOURCE/testsuite/observers/reports/kernels.cu" -o program
status_of() {
    local status=0
    "$@" 2>messages || status=$?
    echo $status
}

# Warnings leave the status alone.
[ "$(status_of ptxrun --check ./program)" = 0 ]
grep 'kernels.cu:28:[0-9]*: warning: race: .* the same value' messages
grep 'kernels.cu:42: warning: leak: 4096 bytes in 1 allocation' messages
grep -x 'ptxrun: 0 errors and 2 warnings' messages

# Three launches make one report, which counts them all.
[ "$(status_of ptxrun --check --report report.json ./program 0)" = 1 ]
[ "$(grep -c 'error: out-of-bounds' messages)" = 1 ]
grep -F "in kernel 'overrun(int*)', block (0,0,0), thread (31,0,0)" messages
grep 'kernels.cu:43: note: it was allocated here' messages
grep -A3 '"kind": "out-of-bounds"' report.json | grep '"count": 3,'

# The program's own status comes first. A script cannot hide an error, nor can a crash.
[ "$(status_of ptxrun --check ./program 7)" = 7 ]
[ "$(status_of ptxrun --check --profile --report report.json sh -c './program 0; ./program 0; true')" = 1 ]
grep '"count": 6,' report.json
grep '"launches": 6,' report.json
[ "$(status_of ptxrun --check --report crash.json ./program abort)" = 134 ]
grep '"kind": "out-of-bounds"' crash.json

# Kinds can be chosen.
[ "$(status_of ptxrun --check=race,uninitialized ./program 0)" = 0 ]
not grep -E 'leak|out-of-bounds' messages
[ "$(status_of ptxrun --check=leak --check=out-of-bounds ./program 0)" = 1 ]
grep -x 'ptxrun: 1 error and 1 warning' messages

# Mistakes are named, and leave an earlier report as it was.
cp report.json earlier.json
not ptxrun --check=raec ./program 2>&1 | grep "did you mean 'race'"
not ptxrun --trace=warp=x ./program 2>&1 | grep "not 'warp=x'"
not ptxrun --check --report report.txt ./program 2>&1 | grep 'must end in .json or .html'
not ptxrun --check --report missing/report.json ./program 2>&1 | grep 'cannot write'
[ "$(status_of ptxrun --check --report report.json ./missing)" = 127 ]
cmp report.json earlier.json
ptxrun --check true 2>&1 | grep 'nothing was observed'

# Without line information, the place is in the PTX.
ptxcc -ptx "$SOURCE/testsuite/observers/reports/kernels.cu" -o kernels.ptx
[ "$(status_of ptxrun --check kernels.ptx overrun --block 32 's32[32]' | tail -1)" = 1 ]
grep -A1 'kernels.ptx:[0-9]*:[0-9]*: error: out-of-bounds' messages | grep 'st.global'
grep -x 'ptxrun: 1 error and 0 warnings' messages
