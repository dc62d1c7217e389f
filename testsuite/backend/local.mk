FILE_TESTS += \
	testsuite/backend/arithmetic.ir \
	testsuite/backend/calls.ir \
	testsuite/backend/control.ir \
	testsuite/backend/floats.ir \
	testsuite/backend/memory.ir \
	testsuite/backend/kernels.cu
