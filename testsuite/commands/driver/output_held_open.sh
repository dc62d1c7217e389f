# shellcheck shell=bash
# A caller that holds an empty output file open reads the result from it, as it would with nvcc.
cp "$SOURCE/testsuite/commands/project/small.cu" .
echo '__global__ void k() { undeclared(); }' >wrong.cu

for goal in -ptx -c -fatbin -E -M -lib; do
    ptxcc $goal small.cu -o expected
    : >held
    exec 3<held
    not ptxcc $goal -include absent.h wrong.cu -o held
    cmp held /dev/null
    ptxcc $goal small.cu -o held
    cmp - expected <&3
done

: >program
exec 3<program
ptxcc small.cu -o program
cmp - program <&3
[ "$(./program)" = 750 ]

: >report.json
exec 3<report.json
ptxrun --profile --report report.json ./program
grep kernels <&3

# A write that fails leaves it empty, and a file that has contents is never written in place.
: >report.html
(ulimit -f 8 && not ptxrun --profile --report report.html ./program) 2>&1 | grep 'File too large'
cmp report.html /dev/null
echo earlier >held
exec 3<held
ptxcc -ptx small.cu -o held
[ "$(cat <&3)" = earlier ]
