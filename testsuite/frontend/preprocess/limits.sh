# shellcheck shell=bash
# Macros and headers that pass a limit in docs/limits.md get a located error, in little memory.
ulimit -v 2097152
set +x

repeat() { yes -- "$1" | head -n "$2" | tr -d '\n' || true; }
refuses() {
    printf '%s\n' "${@:2}" >test.cu
    not ptxcc -ptx test.cu -o test.ptx 2>messages
    grep -aE -m1 -o "^test.cu:[0-9]+:[0-9]+: error: .{0,60}$1" messages
}
accepts() {
    printf '%s\n' "$@" >test.cu
    ptxcc -ptx test.cu -o test.ptx
}
# Prints macros M1 to M$2, each of which is $1 with the one before in place of @.
chain() { for ((i = 1; i <= $2; i++)); do echo "#define M$i${1//@/M$((i - 1))}"; done; }

refuses "included too deeply" '#include "test.cu"'
refuses "too much text" '#if __INCLUDE_LEVEL__ < 100' '#include "test.cu"' '#include "test.cu"' '#endif' "//$(repeat x 9000)"
refuses "too many tokens" '#define M0 ;' "$(chain ' @ @' 40)" M40
refuses "too many tokens" '#define M0(x) x x' "$(chain '(x) @(@(x))' 10)" 'M10(;)'
refuses "too much text" '#define M0' "$(chain ' @ @' 40)" M40
refuses "too much text" '#define P(x) x##x' '#define M0(x) P(x)' "$(chain '(x) @(@(x))' 10)" 'M10(a)'
refuses "too much text" '#define S(x) #x' '#define M0(x) S(x)' "$(chain '(x) @(@(x))' 10)" 'M10(a)'
refuses "nested too deeply in arguments" '#define F(x) x' "$(repeat 'F(' 1100) $(repeat ')' 1100)"
refuses "condition is nested too deeply" "#if $(repeat '(' 30000) 1 $(repeat ')' 30000)" '#endif'
refuses "operators are nested too deeply" "#if $(repeat '__has_attribute(' 100)" '#endif'
refuses "too many parameters" "#define F($(seq -s, -f 'p%.0f' 5000))"
refuses "comment never ends" '/* a'
refuses "raw string never ends" 'R"x(a)"'
refuses "never end" '#define F(x)' 'F(1'
refuses "has no #endif" '#if 1'

accepts '#define F(x) x' "__device__ int a = $(repeat 'F(' 1000) 1 $(repeat ')' 1000);"
accepts '#define M0 1,' "$(chain ' @ @' 16)" '__device__ int a[] = {M16};'
accepts '#define M0 1' "$(chain ' @' 20000)" '__device__ int a = M20000;'
accepts "$(seq 20000 | sed 's/.*/#if 1/')" "$(seq 20000 | sed 's/.*/#endif/')"
accepts '#if __INCLUDE_LEVEL__ < 199' '#include "test.cu"' '#endif'
