# shellcheck shell=bash
# The 8, 6 and 4-bit floats convert as CUDA's do, on the device and on the host.
folder=$SOURCE/testsuite/library/minifloats
for options in "" "-G -arch=sm_90" -DON_HOST; do
    read -ra words <<<"$options"
    ptxcc "${words[@]}" "$folder/print_conversions.cu" -o program
    ./program | diff "$folder/conversions.expected" -
done

can_use nvcc || exit 0
"$NVCC" -w -O1 -DON_HOST "$folder/print_conversions.cu" -o theirs
./theirs | diff "$folder/conversions.expected" -
