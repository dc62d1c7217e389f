FILE_TESTS += \
	testsuite/observers/faults/barrier_in_branch.cu \
	testsuite/observers/faults/freed_input.cu \
	testsuite/observers/faults/global_off_by_one.cu \
	testsuite/observers/faults/misaligned_vector_load.cu \
	testsuite/observers/faults/missing_syncthreads.cu \
	testsuite/observers/faults/uncleared_accumulator.cu \
	testsuite/observers/faults/waits_for_one_more.cu \
	testsuite/observers/correct/kernels.cu \
	testsuite/observers/correct/streams.cu \
	testsuite/observers/correct/values.cu \
	testsuite/observers/no_false_alarms.sh \
	testsuite/observers/fault_cases/async_copies.cu \
	testsuite/observers/fault_cases/barrier_divergence.cu \
	testsuite/observers/fault_cases/false_uniformity.ptx \
	testsuite/observers/fault_cases/deadlock.cu \
	testsuite/observers/fault_cases/misaligned.cu \
	testsuite/observers/fault_cases/out_of_bounds.cu \
	testsuite/observers/fault_cases/race.cu \
	testsuite/observers/fault_cases/streams.cu \
	testsuite/observers/fault_cases/undefined_values.cu \
	testsuite/observers/fault_cases/uninitialized.cu \
	testsuite/observers/fault_cases/use_after_free.cu \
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
