FILE_TESTS += \
	testsuite/backend/alloca.cu \
	testsuite/backend/arithmetic.ir \
	testsuite/backend/asm_operands.cu \
	testsuite/backend/calls.ir \
	testsuite/backend/control.ir \
	testsuite/backend/floats.ir \
	testsuite/backend/memory.ir \
	testsuite/backend/kernels.cu
