# shellcheck shell=bash
# Any architecture that exists is accepted, and a program carries PTX for each that was asked for.
cp "$SOURCE/testsuite/commands/project/small.cu" .
target() { ptxcc -ptx "$@" small.cu -o - | sed -n 's/^\.target *//p'; }

[ "$(target)" = sm_75 ]
[ "$(target -arch=sm_20)" = sm_75 ]
[ "$(target -arch compute_86 -code sm_86)" = sm_86 ]
[ "$(target --gpu-architecture=sm_90a)" = sm_90a ]
[ "$(target -arch=all)" = sm_75 ]
not ptxcc -arch=volta small.cu 2>&1 | grep "'volta' is not an architecture"
for name in sm_85 sm_80a sm_90f sm_55 sm_61a compute_130; do
    not ptxcc -arch=$name small.cu 2>&1 | grep "there is no architecture '$name'"
done
not ptxcc -gencode arch=compute_80,code=sm_85 small.cu 2>&1 | grep "no architecture 'sm_85'"

ptxcc -gencode arch=compute_35,code=sm_35 -gencode=arch=compute_90,code=\"sm_90,compute_90\" \
    '--generate-code=arch=compute_80,code=[compute_80,sm_80]' -gencode arch=compute_52,code=sm_52 \
    small.cu -o several
[ "$(grep -a '^\.target' several | xargs)" = ".target sm_75 .target sm_80 .target sm_90" ]
[ "$(PTXCC_DEVICE=cpu ./several)" = 800 ]

# The executor judges PTX by its instructions, and not by its target.
[ "$(PTXCC_DEVICE=cpu ptxcc -run -arch=sm_120 small.cu)" = 1200 ]
