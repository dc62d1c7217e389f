# Each folder's fragment adds Criterion programs to UNIT_TESTS, and to FILE_TESTS the files that
# testsuite/tools/run-test runs.
UNIT_TESTS =
FILE_TESTS = testsuite/layers.sh testsuite/tags.sh

include testsuite/support/local.mk
include testsuite/frontend/local.mk
include testsuite/lowering/local.mk
include testsuite/middle/local.mk
include testsuite/backend/local.mk
include testsuite/executor/local.mk
include testsuite/instructions/local.mk
include testsuite/observers/local.mk
include testsuite/nested/local.mk
include testsuite/api/local.mk
include testsuite/library/local.mk
include testsuite/nvrtc/local.mk
include testsuite/cccl/local.mk
include testsuite/commands/local.mk
include testsuite/explorer/local.mk
include testsuite/course/local.mk
include testsuite/programs/local.mk
include testsuite/bench/local.mk
include testsuite/bench/api/local.mk
include testsuite/bench/ptx/local.mk
include testsuite/fuzz/local.mk
include testsuite/gpu/local.mk

if HAVE_CRITERION
check_PROGRAMS += $(UNIT_TESTS)
TESTS += $(UNIT_TESTS)
else
TESTS += testsuite/tools/without_criterion.sh
endif
FILE_TESTS += testsuite/tools/skips.sh
TESTS += $(FILE_TESTS)
EXTRA_DIST += $(FILE_TESTS) testsuite/README.md testsuite/tools

# make check-some ONLY='PATTERN...' EXCEPT='PATTERN...', with make's % in the patterns.
PHONY_TARGETS += check-some
check-some:
	$(MAKE) check TESTS='$(filter-out $(EXCEPT),$(filter $(or $(ONLY),%),$(TESTS)))'

TEST_EXTENSIONS = .cu .ir .ptx .sh
RUN_TEST = $(top_srcdir)/testsuite/tools/run-test
CU_LOG_COMPILER = $(RUN_TEST)
IR_LOG_COMPILER = $(RUN_TEST)
PTX_LOG_COMPILER = $(RUN_TEST)
SH_LOG_COMPILER = $(RUN_TEST)
LOG_DRIVER = $(top_srcdir)/testsuite/tools/test-driver $(top_srcdir)/build-aux/test-driver
CU_LOG_DRIVER = $(LOG_DRIVER)
IR_LOG_DRIVER = $(LOG_DRIVER)
PTX_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_DRIVER = $(LOG_DRIVER)
AM_TESTS_ENVIRONMENT = export PATH='$(abs_top_builddir)/bin':"$$PATH" \
	BUILD='$(abs_top_builddir)' SOURCE='$(abs_top_srcdir)' \
	FILECHECK='$(FILECHECK)' NVCC='$(NVCC)' PTXAS='$(PTXAS)' CLANG='$(CLANG)' CSMITH='$(CSMITH)';
