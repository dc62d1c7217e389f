# shellcheck shell=bash
# A full disk, a missing host compiler and exhausted memory each get a message and status 1, and
# leave earlier results as they were.
mkdir work temporary bare
export TMPDIR=$PWD/temporary
cd work || exit
cp "$SOURCE/testsuite/commands/project/small.cu" .
ptxcc small.cu -o program
ptxcc -ptx small.cu
ptxcc --explain small.cu
not ptxrun --profile --report report.html ./program one
contents() { find . ../temporary -type f -exec cksum {} + | sort; }
before=$(contents)

# fails MESSAGE SETUP COMMAND...
fails() {
    (set +x && eval "$2" && not "${@:3}") 2>&1 | cat >../messages
    grep -E -- "$1" ../messages
    [ "$(contents)" = "$before" ]
}

# A limit on the size of files, in KiB, stands for a disk that fills up at each step in turn.
for size in 0 40 300; do
    fails 'File (size limit exceeded|too large)' "ulimit -f $size" ptxcc small.cu -o program
done
fails 'File (size limit exceeded|too large)' 'ulimit -f 0' ptxcc -ptx small.cu
fails 'File (size limit exceeded|too large)' 'ulimit -f 20' ptxcc --explain small.cu
fails "cannot write 'report.html': File too large" 'ulimit -f 8' \
    ptxrun --profile --report report.html ./program
fails "cannot write '/dev/full': No space left" : ptxcc -ptx small.cu -o /dev/full
fails "cannot write the kernel's output" 'exec >/dev/full' ptxrun small.ptx report
fails "cannot make a temporary folder in '/dev/null/none'" TMPDIR=/dev/null/none ptxcc small.cu

# Failing to write the header cache is not an error, and a partial entry does no harm later.
fails 'File (size limit exceeded|too large)' 'ulimit -f 300' \
    env XDG_CACHE_HOME="$PWD/../cache" ptxcc small.cu -o program
XDG_CACHE_HOME=$PWD/../cache ptxcc small.cu -o ../again
[ "$(../again)" = 750 ]

for goal in -link -c -M; do
    fails "cannot find the host compiler 'g\+\+'; install it, or name another with -ccbin" : \
        env PATH="$PWD/../bare" "$BUILD/bin/ptxcc" $goal small.cu -o program
    [ "$(grep -c error ../messages)" = 1 ]
done

# Memory runs out before ptxcc starts its work, in the middle of it, and in the executor.
seq 400000 | sed 's/.*/p[&] += p[p[&]];/; 1i __global__ void k(int *p) {' | sed '$a }' >../vast.cu
fails 'out of memory' 'ulimit -v 200000' ptxcc small.cu -o program
fails 'out of memory' 'ulimit -v 800000' ptxcc -ptx ../vast.cu -o small.ptx
echo '__global__ void k(double *p) {}' >../buffer.cu
ptxcc -ptx ../buffer.cu -o ../buffer.ptx
fails 'out of memory' 'ulimit -v 200000' ptxrun ../buffer.ptx k 'f64[200000000]'
{
    echo '.version 8.0 .target sm_75 .address_size 64 .entry k() { .reg .u32 %r;'
    seq -f 'mad.lo.u32 %%r, %%r, %.0f, 1;' 200000
    echo '}'
} >../long.ptx
fails 'out of memory' 'ulimit -v 500000' ptxrun ../long.ptx k
