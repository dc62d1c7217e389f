# shellcheck shell=bash
# Without ptxas, -cubin is an error and -Xptxas -v a warning. With it, they work.
cp "$SOURCE/testsuite/commands/project/small.cu" .
mkdir bare
ln -s "$(command -v ptxcc)" "$(command -v g++)" "$(command -v as)" bare
PATH=$PWD/bare not ptxcc -cubin small.cu 2>&1 | grep 'error: -cubin needs'
PATH=$PWD/bare ptxcc -c -Xptxas -v small.cu 2>&1 | grep 'warning: cannot report registers'
ln -s "$(type -P false)" bare/ptxas
PATH=$PWD/bare ptxcc -c -Xptxas -v small.cu 2>&1 | grep 'warning: cannot report registers'
[ -f small.o ]
[ ! -e small.cubin ]

require ptxas
PATH=$(dirname "$PTXAS"):$PATH
ptxcc -cubin -arch=sm_80 small.cu
[ "$(head -c 4 small.cubin)" = $'\x7fELF' ]
ptxcc -c --ptxas-options=-v small.cu 2>&1 | grep registers
if can_use cuobjdump; then cuobjdump -ptx small.o | grep 'entry _Z6reportv'; fi
