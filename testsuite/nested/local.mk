FILE_TESTS += \
	testsuite/nested/reports/refused.cu
