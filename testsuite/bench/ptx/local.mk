# Our PTX and our compile times, beside NVIDIA's. See docs/passes.md.
EXTRA_DIST += testsuite/bench/ptx/clang_prelude.h testsuite/bench/ptx/kernels \
	testsuite/bench/ptx/nvrtc.c testsuite/bench/ptx/quality testsuite/bench/ptx/shapes \
	testsuite/bench/ptx/sort.cu testsuite/bench/ptx/speed

PHONY_TARGETS += bench bench-ptx
bench: bench-ptx
bench-ptx: all
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) \
	if [ -n "$$NVCC" ] && [ -n "$$PTXAS" ]; then '$(top_srcdir)/testsuite/bench/ptx/quality'; \
	else echo "SKIP: comparing PTX needs nvcc and ptxas"; fi && \
	'$(top_srcdir)/testsuite/bench/ptx/speed'
