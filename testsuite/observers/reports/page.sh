# shellcheck shell=bash
# Drives the report's page in a browser. The source has CRLF, Latin-1 and markup, and so has its path.
# REQUIRES: chromium
here=$SOURCE/testsuite/observers/reports
mkdir '<b> é'
sed 's/$/\r/' "$here/kernels.cu" | iconv -f utf-8 -t latin1 >'<b> é/kernels.cu'
ptxcc '<b> é/kernels.cu' -o program
not ptxrun --check --profile --trace=kernel=collatz --report report.html ./program 0 2>/dev/null
not grep -E '(src|href)="http' report.html

printf '<script>%s</script>' "$(cat "$here/inspect.js")" >>report.html
chromium --headless --no-sandbox --disable-background-networking --user-data-dir=profile \
    --dump-dom report.html 2>/dev/null >seen
grep -o 'verdict: [a-z ]*</' seen | grep -x 'verdict: all is well</'
