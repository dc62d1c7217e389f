noinst_LTLIBRARIES += runtime/executor/libnative.la
runtime_executor_libnative_la_SOURCES = \
	runtime/executor/native/codegen/codegen.c \
	runtime/executor/native/codegen/codegen.h \
	runtime/executor/native/codegen/job.h \
	runtime/executor/native/codegen/spawn.c \
	runtime/executor/native/flow/accesses.c \
	runtime/executor/native/flow/divergence.c \
	runtime/executor/native/flow/flow.c \
	runtime/executor/native/flow/flow.h \
	runtime/executor/native/flow/graph.c \
	runtime/executor/native/flow/independence.c \
	runtime/executor/native/flow/meanings.c \
	runtime/executor/native/flow/meanings.def \
	runtime/executor/native/flow/shapes.c \
	runtime/executor/native/flow/safepoints.c \
	runtime/executor/native/flow/ssa.c \
	runtime/executor/native/flow/uses.c \
	runtime/executor/native/versions.c \
	runtime/executor/native/versions.h \
	runtime/executor/native/log.c \
	runtime/executor/native/machine.h \
	runtime/executor/native/native.c \
	runtime/executor/native/native.h \
	runtime/executor/native/run/call_outs.c \
	runtime/executor/native/run/runner.c \
	runtime/executor/native/run/runner.h \
	runtime/executor/native/run/trampoline.c \
	runtime/executor/native/run/transfer.c \
	runtime/executor/native/run/bounds_caches.c \
	runtime/executor/native/trials.c \
	runtime/executor/native/write/addresses.c \
	runtime/executor/native/write/atomics.c \
	runtime/executor/native/write/collectives.c \
	runtime/executor/native/write/control.c \
	runtime/executor/native/write/expression.c \
	runtime/executor/native/write/kernel.c \
	runtime/executor/native/write/regular.c \
	runtime/executor/native/write/scattered.c \
	runtime/executor/native/write/ops.c \
	runtime/executor/native/write/suspend.c \
	runtime/executor/native/write/text.c \
	runtime/executor/native/write/text.h \
	runtime/executor/native/write/values.c \
	runtime/executor/native/write/write.h \
	runtime/executor/native/write/writer.h

# The code generator is a program, whose bytes are part of the library. It runs beside programs of
# every kind, so it takes none of the build's own flags, such as those for sanitizers.
# configure.ac sets its path, CODE_GENERATOR.
GENERATOR_CC = $(CC)
generator_sources = \
	runtime/executor/native/codegen/program/link.c \
	runtime/executor/native/codegen/program/llvm.c \
	runtime/executor/native/codegen/program/main.c \
	runtime/executor/native/codegen/program/program.h
generator_support = support/arena.c support/cache.c support/hash.c
EXTRA_DIST += $(generator_sources)
CLEANFILES += $(CODE_GENERATOR)
$(CODE_GENERATOR): $(generator_sources) $(generator_support) runtime/executor/native/codegen/job.h
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && \
	    $(GENERATOR_CC) $(AM_CPPFLAGS) $(AM_CFLAGS) -O2 -s -o $@ $(filter %.c,$^) -ldl
generator_holder = runtime/executor/native/codegen/spawn.lo
$(generator_holder): $(CODE_GENERATOR)
