UNIT_TESTS += testsuite/support/support_test
testsuite_support_support_test_LDADD = support/libsupport.la $(CRITERION_LIBS)
UNIT_TESTS += testsuite/support/cache_test
testsuite_support_cache_test_LDADD = support/libsupport.la $(CRITERION_LIBS)
UNIT_TESTS += testsuite/support/container_test
testsuite_support_container_test_LDADD = support/libsupport.la $(CRITERION_LIBS)
EXTRA_DIST += testsuite/support/scratch.h
