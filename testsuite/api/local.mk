UNIT_TESTS += testsuite/api/driver/driver_test
testsuite_api_driver_driver_test_CFLAGS = $(AM_CFLAGS) $(CRITERION_CFLAGS) $(ZSTD_CFLAGS) $(LZ4_CFLAGS)
testsuite_api_driver_driver_test_LDADD = runtime/libcuda.la $(CRITERION_LIBS) $(ZSTD_LIBS) $(LZ4_LIBS)
testsuite_api_driver_driver_test_LDFLAGS = -no-install
testsuite_api_driver_driver_test_SOURCES = \
	testsuite/api/driver/contexts_test.c \
	testsuite/api/driver/fixture.h \
	testsuite/api/driver/libraries_test.c \
	testsuite/api/driver/memory_test.c \
	testsuite/api/driver/modules_test.c

FILE_TESTS += \
	testsuite/api/clients/choice_of_device.sh \
	testsuite/api/clients/clang.sh \
	testsuite/api/clients/managed_in_contexts.cu \
	testsuite/api/clients/nvcc.sh \
	testsuite/api/clients/nvidia_headers.sh \
	testsuite/api/clients/older_driver.sh \
	testsuite/api/clients/openmp.sh \
	testsuite/api/clients/own_module.cu \
	testsuite/api/process/exits.cu \
	testsuite/api/process/floating_point.cu \
	testsuite/api/process/fork.cu \
	testsuite/api/process/locale.sh \
	testsuite/api/process/one_device.sh \
	testsuite/api/process/printing.cu \
	testsuite/api/process/reloading.sh \
	testsuite/api/process/small_stack.cu \
	testsuite/api/process/static_program.sh \
	testsuite/api/process/valgrind.cu \
	testsuite/api/runtime/coverage.sh \
	testsuite/api/runtime/devices.cu \
	testsuite/api/runtime/endurance.cu \
	testsuite/api/runtime/entry_points.cu \
	testsuite/api/runtime/errors.cu \
	testsuite/api/runtime/graphs/attributes.cu \
	testsuite/api/runtime/graphs/capture.cu \
	testsuite/api/runtime/graphs/conditionals.cu \
	testsuite/api/runtime/graphs/editing.cu \
	testsuite/api/runtime/graphs/graphs.cu \
	testsuite/api/runtime/graphs/memory_nodes.cu \
	testsuite/api/runtime/graphs/wide.cu \
	testsuite/api/runtime/launches.cu \
	testsuite/api/runtime/libraries.cu \
	testsuite/api/runtime/memory/allocation.cu \
	testsuite/api/runtime/memory/arrays.cu \
	testsuite/api/runtime/memory/batches.cu \
	testsuite/api/runtime/memory/copies.cu \
	testsuite/api/runtime/memory/pools.cu \
	testsuite/api/runtime/removed.cu \
	testsuite/api/runtime/streams.cu

EXTRA_DIST += testsuite/api/clients/mock_driver.c testsuite/api/runtime/expect.h \
	testsuite/api/process/host.c testsuite/api/process/plugin.cu \
	testsuite/api/runtime/graphs/building.h
