# shellcheck shell=bash
# Drives the explorer in a browser, with Graphviz and without.
# REQUIRES: chromium
here=$SOURCE/testsuite/explorer
drive() {
    { cat "$1" && echo '<script>' && cat "$here/drive.js" && echo '</script>'; } >driven.html
    chromium --headless --no-sandbox --disable-background-networking --user-data-dir=profile \
        --dump-dom driven.html 2>/dev/null | grep -E '^(ok: |FAIL: |finished)' | tee report
    not grep FAIL report
    grep -x finished report
}

folder='a "<é>" folder'
mkdir "$folder"
cp "$here/helper.cuh" "$folder"
sed 's/$/\r/' "$here/kernel.cu" >"$folder/kernel.cu"
ptxcc --explain "$folder/kernel.cu"
drive kernel.html

mkdir programs
ln -s "$(command -v ptxcc)" "$(command -v g++)" programs
PATH=$PWD/programs ptxcc --explain "$here/kernel.cu" -o plain.html
drive plain.html
grep 'Graphviz is missing' report
