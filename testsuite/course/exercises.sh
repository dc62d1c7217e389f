# shellcheck shell=bash
# Each exercise fails its check as it is given, and passes once it is solved. Those that change the
# compiler are solved by `make check-course`, since that takes a build.
cp -r "$SOURCE/examples/course/exercises/." .
chmod -R u+w .
for name in pass intrinsic; do not ./check $name; done

names=(threads ptx parsing ssa optimising spaces divergence leaving warps)
for name in "${names[@]}"; do not ./check "$name"; done
patch -p0 <"$SOURCE/testsuite/course/solutions/kernels.patch"
for name in "${names[@]}"; do ./check "$name"; done
