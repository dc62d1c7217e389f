FILE_TESTS += \
	testsuite/observers/faults/barrier_in_branch.cu \
	testsuite/observers/faults/freed_input.cu \
	testsuite/observers/faults/global_off_by_one.cu \
	testsuite/observers/faults/misaligned_vector_load.cu \
	testsuite/observers/faults/missing_syncthreads.cu \
	testsuite/observers/faults/uncleared_accumulator.cu \
	testsuite/observers/faults/waits_for_one_more.cu \
	testsuite/observers/innocent/kernels.cu \
	testsuite/observers/innocent/streams.cu \
	testsuite/observers/innocent/values.cu \
	testsuite/observers/no_false_alarms.sh \
	testsuite/observers/planted/async_copies.cu \
	testsuite/observers/planted/barrier_divergence.cu \
	testsuite/observers/planted/broken_promises.ptx \
	testsuite/observers/planted/deadlock.cu \
	testsuite/observers/planted/misaligned.cu \
	testsuite/observers/planted/out_of_bounds.cu \
	testsuite/observers/planted/race.cu \
	testsuite/observers/planted/streams.cu \
	testsuite/observers/planted/undefined_values.cu \
	testsuite/observers/planted/uninitialized.cu \
	testsuite/observers/planted/use_after_free.cu \
	testsuite/observers/reports/advice.cu \
	testsuite/observers/reports/counters.ptx \
	testsuite/observers/reports/endless.ptx \
	testsuite/observers/reports/page.sh \
	testsuite/observers/reports/trace.ptx \
	testsuite/observers/reports/unseen.cu \
	testsuite/observers/reports/verdicts.sh

EXTRA_DIST += \
	testsuite/observers/cases.h \
	testsuite/observers/expect-faults \
	testsuite/observers/expect-silence \
	testsuite/observers/reports/inspect.js \
	testsuite/observers/reports/kernels.cu
