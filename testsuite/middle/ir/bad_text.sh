# shellcheck shell=bash
# Text that is not IR gets a message at its place, and no output.
refuses() {
    printf '%b' "$1" >bad.ir
    not ptxcc -ptx bad.ir -o bad.ptx 2>message
    grep -E "$2" message
    [ ! -e bad.ptx ]
}
open='version 1\nfunc @f(i32 %x) {\nentry:\n'

refuses '' 'version'
refuses 'version 99\n' 'bad.ir:1:.*version'
refuses "$open"'    frobnicate\n}\n' 'bad.ir:4:5: error'
refuses "$open"'    return %y\n}\n' 'bad.ir:4:.*y'
refuses "$open"'    jump nowhere\n}\n' 'bad.ir:4:.*nowhere'
refuses "$open"'    %x = add i32 %x, 1\n    return\n}\n' 'bad.ir:4:.*x'
refuses "$open"'    call @missing\n    return\n}\n' 'bad.ir:4:.*missing'
refuses "$open"'    return\n' 'error'

printf '%b' "$open"'    return\n}\n' >good.ir
not ptxcc --passes=hoyst --emit=ir good.ir 2>&1 | grep "did you mean 'hoist'"
not ptxcc '-Rpass=(' --emit=ir good.ir 2>&1 | grep 'regular expression'
ptxcc --print-after=hoist --emit=ir good.ir 2>&1 | grep '^; after hoist'
