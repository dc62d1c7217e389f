# shellcheck shell=bash
# curand_kernel.h gives cuRAND's sequences, on the device and on the host.
random=$SOURCE/testsuite/library/random
for options in "" -G -DON_HOST; do
    ptxcc $options "$random/print_sequences.cu" -o program
    ./program | diff "$random/sequences.expected" -
done

# curand.h may be included, but its generators are an error that names them.
printf '#include <curand.h>\nint main() {}\n' >unused.cu
ptxcc -c unused.cu
printf '#include <curand.h>\ncurandGenerator_t generator;\n' >used.cu
not ptxcc -c used.cu 2>errors
grep "cuRAND's host generators are not supported" errors
