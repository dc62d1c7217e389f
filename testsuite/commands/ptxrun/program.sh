# shellcheck shell=bash
# A program keeps its arguments and its status, and gets the executor's settings.
cp "$SOURCE/testsuite/commands/project/small.cu" .
ptxcc small.cu -o small
status_of() { "$@" >output 2>message && echo 0 || echo $?; }

[ "$(status_of ptxrun --jobs=1 --schedule random --seed 3 small --seed 'two words')" = 2 ]
[ "$(cat output)" = $'750\n--seed\ntwo words' ]
[ "$(status_of ptxrun ./absent)" = 127 ]
[ "$(status_of ptxrun ./output)" = 126 ]
not ptxrun --check small.cu 2>&1 | grep 'build it with ptxcc'

not ptxrun --shedule=random small 2>&1 | grep "did you mean '--schedule'"
not ptxrun --schedule=fastest small 2>&1 | grep 'must be independent, lockstep or random'
not ptxrun --jobs=0 small 2>&1 | grep 'must be a number from 1'
not ptxrun --grid=2 small 2>&1 | grep 'is for a kernel'
not ptxrun 2>&1 | grep 'nothing to run'
ptxrun --help | grep -- --schedule
