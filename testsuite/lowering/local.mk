FILE_TESTS += \
	testsuite/lowering/alignment.cu \
	testsuite/lowering/constants.cu \
	testsuite/lowering/errors.cu \
	testsuite/lowering/grid_constant.cu \
	testsuite/lowering/kernel_arguments.cu \
	testsuite/lowering/lifetimes.cu \
	testsuite/lowering/names.sh \
	testsuite/lowering/undefined.cu

EXTRA_DIST += testsuite/lowering/declarations.cuh
