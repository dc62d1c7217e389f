# How the time of API calls grows with their number. See docs/performance.md.
FILE_TESTS += testsuite/bench/api/results.sh
EXTRA_DIST += testsuite/bench/api/calls.cu testsuite/bench/api/growth

PHONY_TARGETS += bench-api
bench: bench-api
bench-api: all
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) '$(top_srcdir)/testsuite/bench/api/growth'
