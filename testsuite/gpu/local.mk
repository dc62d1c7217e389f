# make gpu-tests: a folder to carry to a machine with a GPU. See docs/runtime.md.
FILE_TESTS += testsuite/gpu/verdicts.sh
EXTRA_DIST += testsuite/gpu/run testsuite/gpu/timings.awk

GPU_ARCH = sm_90
gpu_sources = $(filter testsuite/programs/%.cu testsuite/api/runtime/%.cu,$(FILE_TESTS))
gpu_benchmarks = $(notdir $(wildcard $(top_srcdir)/testsuite/bench/kernels/*))
gpu_files = $(gpu_sources:testsuite/%.cu=gpu-program/%) $(gpu_benchmarks:%=gpu-benchmark/%)

# MPFR goes along, since the other machine may not have it.
PHONY_TARGETS += gpu-tests clean-gpu-tests
gpu-tests: all testsuite/instructions/instructions$(EXEEXT)
	$(AM_V_at)rm -rf $@ && $(MKDIR_P) $@/programs $@/lib && \
	cp '$(top_srcdir)'/testsuite/gpu/run '$(top_srcdir)'/testsuite/gpu/timings.awk \
	    testsuite/instructions/instructions$(EXEEXT) $@ && \
	cp lib/ptxcc/lib/libcudart.so.13 $@/lib && \
	cp $$(ldd $@/instructions$(EXEEXT) | $(AWK) '/lib(mpfr|gmp)\./ { print $$3 }') $@/lib
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) $(gpu_files)

# The static runtime holds the executor, and a copy in each program would be most of the folder.
gpu_runtime = shared
gpu-program/programs/c/vector_product: gpu_runtime = static
gpu-program/%: testsuite/%.cu
	$(AM_V_GEN)bin/ptxcc -w -cudart $(gpu_runtime) $< -o gpu-tests/programs/$(subst /,-,$*)

gpu-benchmark/%: testsuite/bench/kernels/%/kernel.cu
	$(AM_V_GEN)$(MKDIR_P) gpu-tests/benchmarks/$* && \
	bin/ptxcc -arch=$(GPU_ARCH) -ptx $< -o gpu-tests/benchmarks/$*/ptxcc.ptx && \
	$(if $(NVCC),'$(NVCC)' -arch=$(GPU_ARCH) -ptx $< -o gpu-tests/benchmarks/$*/nvcc.ptx &&) \
	$(CC) -O2 $(<D)/main.c $(patsubst %,$(top_srcdir)/testsuite/bench/harness/%.c,common cuda) \
	    -ldl -lm -o gpu-tests/benchmarks/$*/run

clean-local: clean-gpu-tests
clean-gpu-tests:
	rm -rf gpu-tests
