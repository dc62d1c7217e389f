FILE_TESTS += \
	testsuite/backend/alloca.cu \
	testsuite/backend/arithmetic.ir \
	testsuite/backend/asm_operands.cu \
	testsuite/backend/calls.ir \
	testsuite/backend/control.ir \
	testsuite/backend/floats.ir \
	testsuite/backend/memory.ir \
	testsuite/backend/uniformity.ir \
	testsuite/backend/immediates.cu \
	testsuite/backend/kernels.cu \
	testsuite/backend/targets/features.sh \
	testsuite/backend/targets/features_by_ptxas.sh
EXTRA_DIST += testsuite/backend/targets/features.bash testsuite/backend/targets/features.txt
