FILE_TESTS += \
	testsuite/nested/calls.cu \
	testsuite/nested/hand_offs.cu \
	testsuite/nested/language.cu \
	testsuite/nested/linked_by_driver.cu \
	testsuite/nested/on_a_gpu.sh \
	testsuite/nested/order.cu \
	testsuite/nested/recursion.cu \
	testsuite/nested/reports/failures.cu \
	testsuite/nested/reports/observed.cu \
	testsuite/nested/reports/races.cu \
	testsuite/nested/reports/refused.cu \
	testsuite/nested/tail_launch.cu \
	testsuite/nested/waiting.cu

EXTRA_DIST += \
	testsuite/nested/expect.h \
	testsuite/nested/other_file.cu \
	testsuite/nested/run-everywhere
