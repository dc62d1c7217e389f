FILE_TESTS += \
	testsuite/middle/control/if_convert.ir \
	testsuite/middle/control/tail_calls.ir \
	testsuite/middle/control/thread_jumps.ir \
	testsuite/middle/control/tidy_cfg.ir \
	testsuite/middle/ir/asm_ties.ir \
	testsuite/middle/ir/bad_text.sh \
	testsuite/middle/ir/round_trip.sh \
	testsuite/middle/ir/verifier.ir \
	testsuite/middle/loops/dead_loops.ir \
	testsuite/middle/loops/hoist.ir \
	testsuite/middle/loops/limits.cu \
	testsuite/middle/loops/promote.ir \
	testsuite/middle/loops/reduce_strength.ir \
	testsuite/middle/loops/rotate.ir \
	testsuite/middle/loops/unroll_fully.ir \
	testsuite/middle/loops/unroll_partly.ir \
	testsuite/middle/loops/unswitch.ir \
	testsuite/middle/loops/widen_counters.cu \
	testsuite/middle/memory/dead_stores.ir \
	testsuite/middle/memory/expand_copies.ir \
	testsuite/middle/memory/infer_spaces.ir \
	testsuite/middle/memory/loads.ir \
	testsuite/middle/memory/read_only.ir \
	testsuite/middle/memory/reuse_addresses.ir \
	testsuite/middle/memory/vectorise.ir \
	testsuite/middle/module/budgets.cu \
	testsuite/middle/module/inline.ir \
	testsuite/middle/module/long_function.sh \
	testsuite/middle/module/prune.ir \
	testsuite/middle/module/remarks.cu \
	testsuite/middle/random/csmith.sh \
	testsuite/middle/random/kernels.sh \
	testsuite/middle/rules/needless.ir \
	testsuite/middle/rules/simplify.sh \
	testsuite/middle/scalar/constants.ir \
	testsuite/middle/scalar/contract.ir \
	testsuite/middle/scalar/dead_code.ir \
	testsuite/middle/scalar/divide.ir \
	testsuite/middle/scalar/division.cu \
	testsuite/middle/scalar/hoist_common.ir \
	testsuite/middle/scalar/number_values.ir \
	testsuite/middle/scalar/pressure.sh \
	testsuite/middle/scalar/simplify.ir \
	testsuite/middle/scalar/sink.ir \
	testsuite/middle/stack/split_calls.ir \
	testsuite/middle/stack/sroa.ir

check_PROGRAMS += testsuite/middle/random/generate
EXTRA_DIST += testsuite/middle/random/csmith.h testsuite/middle/random/launch.cu

# The long forms of the two random tests. FIRST_SEED and SEED_COUNT choose other seeds.
PHONY_TARGETS += sweep-csmith sweep-kernels
sweep-csmith sweep-kernels: all testsuite/middle/random/generate$(EXEEXT)
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) SEED_COUNT=$${SEED_COUNT:-2000} \
	    $(RUN_TEST) '$(top_srcdir)/testsuite/middle/random/$(@:sweep-%=%).sh'

check_PROGRAMS += testsuite/middle/rules/rules
EXTRA_DIST += testsuite/middle/rules/shapes.txt
testsuite_middle_rules_rules_LDADD = middle/libmiddle.la support/libsupport.la
testsuite_middle_rules_rules_SOURCES = \
	testsuite/middle/rules/evaluate.c testsuite/middle/rules/evaluate.h \
	testsuite/middle/rules/inputs.c testsuite/middle/rules/inputs.h \
	testsuite/middle/rules/main.c \
	testsuite/middle/rules/patterns.c testsuite/middle/rules/patterns.h \
	testsuite/middle/rules/shapes.c testsuite/middle/rules/shapes.h

# The long form of the test of simplify's rules. EFFORT says how many times longer.
PHONY_TARGETS += sweep-rules
sweep-rules: testsuite/middle/rules/rules$(EXEEXT)
	$(AM_V_at)$< '$(top_srcdir)/testsuite/middle/rules/shapes.txt' $${EFFORT:-100}
