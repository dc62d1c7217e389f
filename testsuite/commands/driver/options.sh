# shellcheck shell=bash
# The spellings of options, and the messages for wrong ones.
cp "$SOURCE/testsuite/commands/project/small.cu" .
commands() { ptxcc --dryrun "$@" 2>&1; }
refuses() { not ptxcc "${@:2}" 2>message && grep -F -- "$1" message; }

echo 'A B C(1,2) D E' >macros.cu
printf '%s\n' '"-DD=two words"' '--define-macro E=5' >more.txt
ptxcc -E -DA=1,B=2 -D 'C(x,y)=x+y' --options-file more.txt macros.cu | grep -x '1 2 1 *+2 two words 5'
NVCC_APPEND_FLAGS='-DA=7 -DB=8' ptxcc --preprocess -x=cu macros.cu | grep '^7 8'
echo '#define A included' >first.h
ptxcc -E -include first.h macros.cu | grep '^included B'

echo '__NVCC__ __CUDACC__ __PTXCC__ __CUDACC_VER_MAJOR__ __CUDACC_RDC__ __CUDACC_DEBUG__' >macros.cu
ptxcc -E -rdc true -G macros.cu | grep -x '1 1 1 13 1 1'

commands -O3 -std=c++14 -Xcompiler '-fopenmp -Wall,-fPIC' small.cu |
    grep -F -- '-std=c++14 -O3 -fopenmp -Wall -fPIC'
commands -Xcompiler=-fsanitize=address\\,undefined small.cu | grep -F -- '-fsanitize=address,undefined'
commands -lm,z -L one -Xlinker=-rpath,two small.cu | grep -F -- '-lm -lz -Lone -Xlinker -rpath -Xlinker two'
commands -forward-unknown-to-host-compiler -march=native small.cu | grep -F -- -march=native
commands -m64 --threads 4 -t0 -maxrregcount=32 -Wno-deprecated-gpu-targets -Werror all-warnings \
    --use_fast_math --expt-relaxed-constexpr -isystem=. -cudart shared small.cu | grep -F -- '-lcudart '
[ ! -e a.out ]

refuses "unknown option '--use-fast-math'; did you mean '--use_fast_math'?" --use-fast-math small.cu
refuses "write '-Xcompiler -fopenmp'" -fopenmp small.cu
refuses "write '-Xcompiler -pthread'" -pthread small.cu
refuses "write '-Xlinker -rpath,here'" -Wl,-rpath,here small.cu
refuses "'-o' needs a value" small.cu -o
refuses "takes true|false, not 'yes'" -rdc=yes small.cu
refuses "cannot read 'absent.cu'" absent.cu
refuses "cannot tell the language of 'more.txt'" more.txt
refuses "no input files"
refuses "'--optix-ir': ptxcc does not support" -optix-ir small.cu
refuses "takes use-lcs, not 'gen-lcs'" -hls gen-lcs small.cu
refuses "-o names one file" -c small.cu macros.cu -o both.o
refuses "cannot find the host compiler 'no-such-compiler'" -ccbin no-such-compiler small.cu
echo '-optf loop.txt' >loop.txt
refuses "includes itself" -optf loop.txt small.cu

echo '#include <nccl_absent.h>' >nccl.cu
refuses "the program uses NCCL, which ptxcc does not support" nccl.cu

ptxcc --version | grep "It is not NVIDIA's"
ptxcc --help | grep -- --print-after
ptxcc --emit=tokens small.cu | grep -c report
ptxcc --emit=ast small.cu | grep -c report

status=0
ptxcc -std=c++03 -run --run-args one,two small.cu >output || status=$?
[ $status = 2 ]
[ "$(cat output)" = $'750\none\ntwo' ]

ptxcc --no-host-device-move-forward -nohdinitlist -hls use-lcs -reloc-ptx -c small.cu
ptxcc -r small.o -o joined.o
ptxcc joined.o -o joined
[ "$(PTXCC_DEVICE=cpu ./joined)" = 750 ]

mkdir kept
ptxcc -c -keep -keep-dir kept small.cu
grep __cudaPushCallConfiguration kept/small.rewritten.ii
grep '\.entry' kept/small.ptx
