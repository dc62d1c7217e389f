UNIT_TESTS += testsuite/executor/ranges_test
testsuite_executor_ranges_test_CFLAGS = $(AM_CFLAGS) $(CRITERION_CFLAGS)
testsuite_executor_ranges_test_LDADD = runtime/executor/libexecutor.la support/libsupport.la \
	$(CRITERION_LIBS)

UNIT_TESTS += testsuite/executor/random/random_test
testsuite_executor_random_random_test_CFLAGS = $(AM_CFLAGS) $(CRITERION_CFLAGS)
testsuite_executor_random_random_test_LDADD = runtime/executor/libexecutor.la \
	runtime/ptx/libptx.la support/libsupport.la $(CRITERION_LIBS) -lm -lpthread
testsuite_executor_random_random_test_SOURCES = \
	testsuite/executor/random/internals.c testsuite/executor/random/internals.h \
	testsuite/executor/random/kernel.c testsuite/executor/random/kernel.h \
	testsuite/executor/random/model.c \
	testsuite/executor/random/print.c \
	testsuite/executor/random/random_test.c

FILE_TESTS += \
	testsuite/executor/model/addresses.ptx \
	testsuite/executor/model/calls.ptx \
	testsuite/executor/model/contraction.cu \
	testsuite/executor/model/deadlocks.cu \
	testsuite/executor/model/drift.cu \
	testsuite/executor/model/faults.cu \
	testsuite/executor/model/long_launch.sh \
	testsuite/executor/model/mbarrier.cu \
	testsuite/executor/model/no_false_deadlocks.cu \
	testsuite/executor/model/fused_blocks.cu \
	testsuite/executor/model/progress.cu \
	testsuite/executor/model/same_bits.ptx \
	testsuite/executor/model/schedules.cu \
	testsuite/executor/model/fast_paths.cu \
	testsuite/executor/model/special_registers.ptx \
	testsuite/executor/model/surfaces.cu \
	testsuite/executor/model/lockstep.cu \
	testsuite/executor/native/model.sh \
	testsuite/executor/native/on_stack_replacement.cu \
	testsuite/executor/native/determinism.cu \
	testsuite/executor/native/tiering.cu \
	testsuite/executor/reader/expressions.ptx \
	testsuite/executor/reader/malformed.sh \
	testsuite/executor/reader/refused.sh \
	testsuite/executor/reader/syntax.ptx

# The long sweeps of the native tier. See docs/native-tier.md.
EXTRA_DIST += testsuite/executor/native/all_versions.sh testsuite/executor/native/aarch64
PHONY_TARGETS += check-forms check-aarch64
check-forms:
	$(MAKE) check TESTS=testsuite/executor/native/all_versions.sh
check-aarch64: all
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) '$(top_srcdir)/testsuite/executor/native/aarch64'
