# .ci/run runs these again on the newest copy, which it names in NVCC_APPEND_FLAGS.
EXTRA_DIST += testsuite/cccl/check.h
FILE_TESTS += \
	testsuite/cccl/copies.sh \
	testsuite/cccl/cub_blocks.cu \
	testsuite/cccl/cub_device.cu \
	testsuite/cccl/checked.cu \
	testsuite/cccl/errors.cu \
	testsuite/cccl/from_device.cu \
	testsuite/cccl/lambda_results.cu \
	testsuite/cccl/libcudacxx.cu \
	testsuite/cccl/nvrtc.cu \
	testsuite/cccl/reports.cu \
	testsuite/cccl/thrust.cu \
	testsuite/cccl/tuning.sh
