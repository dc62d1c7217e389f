# shellcheck shell=bash
# The page needs nothing else, shows the PTX that -ptx gives, and is not written after an error.
program=$SOURCE/testsuite/explorer/kernel.cu
ptxcc --explain "$program"
not grep -E '<(script|link|img)[^>]* (src|href)=' kernel.html

ptxcc -ptx -lineinfo "$program"
sed -n '/^<div class="ptx">/,/^<\/div>/p' kernel.html |
    sed 's/^<div class="ptx">//; $d; s/&#34;/"/g; s/&#60;/</g; s/&#62;/>/g; s/&#38;/\&/g' | diff - kernel.ptx

ptxcc --emit=ir --passes= -lineinfo "$program" -o kernel.ir
ptxcc --explain --passes=sroa,dead-code kernel.ir -o - | grep -c '^<div class="stage"' | grep -x 3

echo '__global__ void kernel() { oops; }' >wrong.cu
not ptxcc --explain wrong.cu
not ptxcc --explain --passes=absent "$program" -o wrong.html 2>message
grep "there is no pass 'absent'" message
[ ! -e wrong.html ]
