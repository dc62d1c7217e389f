UNIT_TESTS += testsuite/support/support_test
testsuite_support_support_test_LDADD = support/libsupport.la $(CRITERION_LIBS)
