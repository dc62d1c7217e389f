FILE_TESTS += \
	testsuite/library/plain_compilers.sh
