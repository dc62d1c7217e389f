# The executor's speed, beside PoCL's. See docs/performance.md.
FILE_TESTS += testsuite/bench/results.sh
EXTRA_DIST += testsuite/bench/README.md testsuite/bench/empty testsuite/bench/executor \
	testsuite/bench/harness testsuite/bench/kernels

PHONY_TARGETS += bench-executor
bench: bench-executor
bench-executor: all
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) '$(top_srcdir)/testsuite/bench/executor' $(SECTIONS)
