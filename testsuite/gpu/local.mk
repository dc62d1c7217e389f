# make gpu-tests: a folder to carry to a machine with a GPU. See docs/runtime.md.
EXTRA_DIST += testsuite/gpu/run

gpu_sources = $(filter testsuite/programs/%.cu testsuite/api/runtime/%.cu,$(FILE_TESTS))
gpu_benchmarks = $(notdir $(wildcard $(top_srcdir)/testsuite/bench/kernels/*))
gpu_files = $(gpu_sources:testsuite/%.cu=gpu-program/%) $(gpu_benchmarks:%=gpu-benchmark/%)

PHONY_TARGETS += gpu-tests clean-gpu-tests
gpu-tests: all testsuite/instructions/instructions$(EXEEXT)
	$(AM_V_at)rm -rf $@ && $(MKDIR_P) $@/programs && \
	cp '$(top_srcdir)/testsuite/gpu/run' testsuite/instructions/instructions$(EXEEXT) $@
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) $(gpu_files)

gpu-program/%: testsuite/%.cu
	$(AM_V_GEN)bin/ptxcc -w $< -o gpu-tests/programs/$(subst /,-,$*)

gpu-benchmark/%: testsuite/bench/kernels/%/kernel.cu
	$(AM_V_GEN)$(MKDIR_P) gpu-tests/benchmarks/$* && \
	bin/ptxcc -ptx $< -o gpu-tests/benchmarks/$*/kernel.ptx && \
	$(CC) -O2 $(<D)/main.c $(patsubst %,$(top_srcdir)/testsuite/bench/harness/%.c,common cuda) \
	    -ldl -lm -o gpu-tests/benchmarks/$*/run

clean-local: clean-gpu-tests
clean-gpu-tests:
	rm -rf gpu-tests
