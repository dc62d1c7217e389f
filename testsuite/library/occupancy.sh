# shellcheck shell=bash
# cuda_occupancy.h agrees with the runtime about its device, and with NVIDIA's about every GPU.
folder=$SOURCE/testsuite/library/occupancy
check_program "$folder/of_this_device.cu"
echo '#include <cuda_occupancy.h>' | gcc -std=c99 -Wall -Wextra -Werror -fsyntax-only -I"$SOURCE/runtime/include" -xc -

can_use nvcc || exit 0
ptxcc "$folder/print_answers.cpp" -o ours
"$NVCC" "$folder/print_answers.cpp" -o theirs
./theirs >answers
[ "$(grep -cv error answers)" -gt 20000 ]
./ours | diff answers -
