# shellcheck shell=bash
# No rule of the simplify pass changes a result, and the shapes have every pure opcode.
"$BUILD/testsuite/middle/rules/rules" "$SOURCE/testsuite/middle/rules/shapes.txt" | tee log
not grep '^untried' log
