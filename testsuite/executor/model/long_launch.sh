# shellcheck shell=bash
# A long launch shows its progress on a terminal and nowhere else, and Ctrl-C ends it.
# REQUIRES: script
cat >wait.cu <<'END'
__global__ void wait(long cycles)
{
    for (long start = clock64(); clock64() - start < cycles;) {
    }
}
END
ptxcc -ptx wait.cu
launch="ptxrun --jobs=1 wait.ptx wait --grid 80 --block 1" # ten fused blocks of eight

$launch 250000000 2>piped &
script --quiet --return --command "$launch 250000000" /dev/null >terminal </dev/null
wait $!
grep 'of 80 blocks started, 2 s' terminal
test ! -s piped

status=0
# shellcheck disable=SC2086 # the command is several words
timeout --preserve-status --kill-after=20 --signal=INT 0.2 $launch 100000000000 || status=$?
test $status -eq 130
