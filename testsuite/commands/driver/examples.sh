# shellcheck shell=bash
# The examples do what their comments say.
ptxcc -run "$SOURCE/examples/vector_add.cu" | grep -x PASS
ptxcc -run "$SOURCE/examples/reduce.cu" | grep -x PASS
ptxcc -run "$SOURCE/examples/mandelbrot.cu" >picture
sed -n 12p picture | grep '#\{60\}'
grep 'Drawn by 1920 threads' picture

# The README shows this report.
cp "$SOURCE/examples/race.cu" .
ptxcc race.cu -o race
not ptxrun --check --jobs=1 ./race 2>report
grep -A6 '^race.cu:14' report | diff - <(grep -A6 '^race.cu:14' "$SOURCE/README.md")
