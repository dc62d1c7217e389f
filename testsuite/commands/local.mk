FILE_TESTS += \
	testsuite/commands/driver/architectures.sh \
	testsuite/commands/driver/dependencies.sh \
	testsuite/commands/driver/examples.sh \
	testsuite/commands/driver/header_cache_standard.sh \
	testsuite/commands/driver/header_cache.sh \
	testsuite/commands/driver/header_cache_storage.sh \
	testsuite/commands/driver/output_held_open.sh \
	testsuite/commands/driver/host_compilers.sh \
	testsuite/commands/driver/inputs.sh \
	testsuite/commands/driver/nvidia_tools.sh \
	testsuite/commands/driver/options.sh \
	testsuite/commands/driver/register_limits.sh \
	testsuite/commands/driver/saved_files.sh \
	testsuite/commands/driver/separate_compilation.sh \
	testsuite/commands/failures/absent.sh \
	testsuite/commands/failures/resources.sh \
	testsuite/commands/failures/safety.sh \
	testsuite/commands/failures/sizes.sh \
	testsuite/commands/packaging/cmake.sh \
	testsuite/commands/packaging/installed_tree.sh \
	testsuite/commands/packaging/mpi.cu \
	testsuite/commands/ptxrun/kernel.sh \
	testsuite/commands/ptxrun/program.sh \
	testsuite/commands/rewrite/captures.cu \
	testsuite/commands/rewrite/device_functions.cu \
	testsuite/commands/rewrite/lambda_results.cu \
	testsuite/commands/rewrite/lambda_traits.cu \
	testsuite/commands/rewrite/launches.cu \
	testsuite/commands/rewrite/lenient_forms.cu \
	testsuite/commands/rewrite/messages.cu \
	testsuite/commands/rewrite/templates.cu \
	testsuite/commands/rewrite/two_files.sh \
	testsuite/commands/rewrite/two_sides.cu \
	testsuite/commands/rewrite/variables.cu

EXTRA_DIST += testsuite/commands/project

# The tests keep their precompiled headers in the build folder, and not in the user's home.
check-TESTS recheck: export XDG_CACHE_HOME = $(abs_top_builddir)/testsuite/cache
PHONY_TARGETS += clean-test-cache
clean-local: clean-test-cache
clean-test-cache:
	rm -rf testsuite/cache
