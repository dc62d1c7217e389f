# shellcheck shell=bash
# curand_kernel.h gives cuRAND's sequences, on the device and on the host.
random=$SOURCE/testsuite/library/random
for options in "" -G -DON_HOST; do
    ptxcc $options "$random/print_sequences.cu" -o program
    ./program | diff "$random/sequences.expected" -
done
