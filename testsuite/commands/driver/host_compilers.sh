# shellcheck shell=bash
# REQUIRES: clang++
# The rewrite and the reading of assembly hold for clang++ too, and for a C compiler's driver.
for program in commands/rewrite/{launches,templates,variables,captures,two_sides} frontend/outline/qualifiers; do
    ptxcc -ccbin clang++ -std=c++17 -O1 -w -run "$SOURCE/testsuite/$program.cu" | grep -x PASS
done
ptxcc -ccbin "$(command -v gcc)" -run "$SOURCE/examples/vector_add.cu" | grep -x PASS
