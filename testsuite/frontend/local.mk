FILE_TESTS += \
	testsuite/frontend/abi/host_instances.cu \
	testsuite/frontend/abi/host_lambdas.cu \
	testsuite/frontend/abi/kernel_arguments.cu \
	testsuite/frontend/abi/kernel_names.cu \
	testsuite/frontend/abi/layout.cu \
	testsuite/frontend/errors/access.cu \
	testsuite/frontend/errors/calls.cu \
	testsuite/frontend/errors/host_and_device.cu \
	testsuite/frontend/errors/host_calls.cu \
	testsuite/frontend/errors/host_constants.cu \
	testsuite/frontend/errors/ill_formed.cu \
	testsuite/frontend/errors/lost_kernel.sh \
	testsuite/frontend/errors/members.cu \
	testsuite/frontend/errors/names.cu \
	testsuite/frontend/errors/orderings.cu \
	testsuite/frontend/errors/syntax.cu \
	testsuite/frontend/errors/types.cu \
	testsuite/frontend/errors/unsupported.cu \
	testsuite/frontend/errors/warnings.cu \
	testsuite/frontend/preprocess/errors.cu \
	testsuite/frontend/preprocess/files.sh \
	testsuite/frontend/preprocess/host_environment.sh \
	testsuite/frontend/preprocess/lambdas.cu \
	testsuite/frontend/preprocess/limits.sh \
	testsuite/frontend/preprocess/no_host_compiler.sh \
	testsuite/frontend/preprocess/on_demand.sh \
	testsuite/frontend/preprocess/places.cu \
	testsuite/frontend/preprocess/rules.cu \
	testsuite/frontend/preprocess/system_headers.sh \
	testsuite/frontend/implied_headers.cu \
	testsuite/frontend/has_builtin.cu \
	testsuite/frontend/language/allocation.cu \
	testsuite/frontend/language/bit_fields.cu \
	testsuite/frontend/language/captures.cu \
	testsuite/frontend/language/class_arguments.cu \
	testsuite/frontend/language/classes.cu \
	testsuite/frontend/language/concepts.cu \
	testsuite/frontend/language/conversions.cu \
	testsuite/frontend/language/cxx20.cu \
	testsuite/frontend/language/deduced_results.cu \
	testsuite/frontend/language/deduction.cu \
	testsuite/frontend/language/exceptions.cu \
	testsuite/frontend/language/extensions.cu \
	testsuite/frontend/language/implied_headers.cu \
	testsuite/frontend/language/initialisers.cu \
	testsuite/frontend/language/lambdas.cu \
	testsuite/frontend/language/library_forms.cu \
	testsuite/frontend/language/lifetimes.cu \
	testsuite/frontend/language/member_pointers.cu \
	testsuite/frontend/language/order.cu \
	testsuite/frontend/language/overloads.cu \
	testsuite/frontend/language/qualified_definitions.cu \
	testsuite/frontend/language/scalars.cu \
	testsuite/frontend/language/special_members.cu \
	testsuite/frontend/language/standard_library.cu \
	testsuite/frontend/language/statements.cu \
	testsuite/frontend/language/substitution.cu \
	testsuite/frontend/language/templates.cu \
	testsuite/frontend/language/variadic.cu \
	testsuite/frontend/language/virtual_calls.cu \
	testsuite/frontend/language/wide_integers.cu \
	testsuite/frontend/limits.sh \
	testsuite/frontend/outline/qualifiers.cu \
	testsuite/frontend/outline/redeclarations.cu \
	testsuite/frontend/outline/shapes.cu \
	testsuite/frontend/random/programs.sh
EXTRA_DIST += testsuite/frontend/language/both.h
EXTRA_DIST += testsuite/frontend/outline/expect.h
EXTRA_DIST += testsuite/frontend/preprocess/compare

check_PROGRAMS += testsuite/frontend/random/generate
EXTRA_DIST += testsuite/frontend/random/grammar.def testsuite/frontend/random/prelude.h

# The long form of the random test. FIRST_SEED and SEED_COUNT choose other seeds.
PHONY_TARGETS += sweep-programs
sweep-programs: all testsuite/frontend/random/generate$(EXEEXT)
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) SEED_COUNT=$${SEED_COUNT:-5000} \
	    $(RUN_TEST) '$(top_srcdir)/testsuite/frontend/random/programs.sh'
