# shellcheck shell=bash
# The programs that test threads and memory are all correct, and pass with the checkers on.
for program in "$SOURCE"/testsuite/programs/{simt/*,c/{generic_pointers,struct_values}}.cu; do
    ptxcc -w "$program" -o program
    ptxrun --check --profile ./program | grep -x PASS
done
