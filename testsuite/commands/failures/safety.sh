# shellcheck shell=bash
# A compilation that fails or is interrupted leaves nothing behind, and destroys nothing.
mkdir work temporary
export TMPDIR=$PWD/temporary
cd work || exit
cp "$SOURCE/testsuite/commands/project/small.cu" .
echo '__global__ void k() { undeclared(); }' >device_error.cu
echo 'int main() { undeclared(); }' >host_error.cu
echo 'void missing(); int main() { missing(); }' >link_error.cu
echo '#include "absent.h"' >no_header.cu
ln -s small.cu link
before=$(ls -l; cat ./*.cu)

for name in device_error host_error link_error no_header; do
    not ptxcc $name.cu -o program
done
[ "$(not ptxcc no_header.cu 2>&1 | grep -c 'absent.h: No such file')" = 1 ]
not ptxcc -ptx -MD device_error.cu
not ptxcc small.cu -o ./small.cu 2>&1 | grep 'is an input'
not ptxcc -ptx small.cu -o link 2>&1 | grep 'is an input'
not ptxcc -c -MD -MF small.cu small.cu 2>&1 | grep 'is an input'
not ptxcc -o host_error.cu small.cu 2>&1 | grep 'is a source file'
not ptxcc -ptx small.cu -o absent/small.ptx 2>&1 | grep "cannot write 'absent/small.ptx'"
not ptxcc -ptx small.cu -o /dev/full
ptxcc -ptx small.cu -o /dev/null
[ -c /dev/null ]

# This host compiler signals ptxcc in the middle of its work.
cat >../interrupting <<'END'
#!/bin/sh
case " $* " in *" -S "*) kill -TERM $PPID && exec sleep 60 ;; esac
exec g++ "$@"
END
chmod +x ../interrupting
status=0
XDG_CACHE_HOME=/dev/null/none ptxcc -ccbin ../interrupting small.cu -o program || status=$?
[ $status = 143 ]

[ "$(ls -l; cat ./*.cu)" = "$before" ]
[ -z "$(ls -A "$TMPDIR")" ]
