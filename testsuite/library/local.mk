FILE_TESTS += \
	testsuite/library/builtins.cu \
	testsuite/library/complex_and_constants.cu \
	testsuite/library/cooperative_groups.cu \
	testsuite/library/dynamic_programming.cu \
	testsuite/library/group_edges.cu \
	testsuite/library/implied_headers.cu \
	testsuite/library/no_tearing.cu \
	testsuite/library/intrinsics.cu \
	testsuite/library/local_atomics.cu \
	testsuite/library/math_arguments.cu \
	testsuite/library/math_accuracy.cu \
	testsuite/library/minifloats.sh \
	testsuite/library/narrow_conversions.cu \
	testsuite/library/narrow_floats.cu \
	testsuite/library/nvtx.cu \
	testsuite/library/occupancy.sh \
	testsuite/library/ordered_atomics.cu \
	testsuite/library/pipeline.cu \
	testsuite/library/plain_compilers.sh \
	testsuite/library/random/poisson.cu \
	testsuite/library/random_numbers.sh \
	testsuite/library/textures.cu \
	testsuite/library/warps_and_atomics.cu

EXTRA_DIST += testsuite/library/check.h testsuite/library/math testsuite/library/random \
	testsuite/library/minifloats testsuite/library/occupancy testsuite/library/tools
