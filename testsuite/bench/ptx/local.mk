# Our PTX and our compile times, beside NVIDIA's. See docs/passes.md.
EXTRA_DIST += testsuite/bench/ptx/clang_prelude.h testsuite/bench/ptx/kernels \
	testsuite/bench/ptx/library testsuite/bench/ptx/library.cu testsuite/bench/ptx/machine-code \
	testsuite/bench/ptx/math testsuite/bench/ptx/math.cu \
	testsuite/bench/ptx/nvrtc.c testsuite/bench/ptx/quality testsuite/bench/ptx/shapes \
	testsuite/bench/ptx/sort.cu testsuite/bench/ptx/speed

PHONY_TARGETS += bench bench-ptx
bench: bench-ptx
bench-ptx: all
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) \
	if [ -n "$$NVCC" ] && [ -n "$$PTXAS" ]; then \
		for script in quality math library; do \
			'$(top_srcdir)/testsuite/bench/ptx/'$$script || exit; \
		done; \
	else echo "SKIP: comparing PTX needs nvcc and ptxas"; fi && \
	'$(top_srcdir)/testsuite/bench/ptx/speed'
