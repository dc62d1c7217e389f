# The checkers, the profiler and the trace. Only libcuda.so.1 and ptxrun have them.
noinst_LTLIBRARIES += runtime/observers/libobservers.la
runtime_observers_libobservers_la_CFLAGS = $(AM_CFLAGS) $(JANSSON_CFLAGS) -ftree-vectorize -fno-strict-aliasing
runtime_observers_libobservers_la_LIBADD = $(JANSSON_LIBS) -ldl
runtime_observers_libobservers_la_SOURCES = \
	runtime/observers/analysis/accesses.c \
	runtime/observers/analysis/analysis.h \
	runtime/observers/analysis/intervals.c \
	runtime/observers/analysis/operands.c \
	runtime/observers/analysis/origins.c \
	runtime/observers/analysis/uses.c \
	runtime/observers/check/allowed.c \
	runtime/observers/check/check.c \
	runtime/observers/check/check.h \
	runtime/observers/check/findings.c \
	runtime/observers/check/findings.h \
	runtime/observers/check/host/callers.c \
	runtime/observers/check/host/crash.c \
	runtime/observers/check/host/failures.c \
	runtime/observers/check/host/host.h \
	runtime/observers/check/host/results.c \
	runtime/observers/check/memory/access.c \
	runtime/observers/check/memory/calls.c \
	runtime/observers/check/memory/host.c \
	runtime/observers/check/memory/regions.c \
	runtime/observers/check/memory/regions.h \
	runtime/observers/check/memory/spans.c \
	runtime/observers/check/races/barriers.c \
	runtime/observers/check/races/copies.c \
	runtime/observers/check/races/launch_tree.c runtime/observers/check/races/launch_tree.h \
	runtime/observers/check/races/order.c \
	runtime/observers/check/races/order.h \
	runtime/observers/check/races/uniformity.c \
	runtime/observers/check/races/race.c \
	runtime/observers/check/races/releases.c \
	runtime/observers/check/races/clean_traces.c \
	runtime/observers/check/races/rows.c \
	runtime/observers/check/races/rows.h \
	runtime/observers/check/races/skipped.c \
	runtime/observers/check/streams/footprints.c \
	runtime/observers/check/streams/guard.c \
	runtime/observers/check/streams/streams.h \
	runtime/observers/check/streams/submissions.c \
	runtime/observers/check/values/memory.c \
	runtime/observers/check/values/propagate.c \
	runtime/observers/check/values/registers.c \
	runtime/observers/check/values/report.c \
	runtime/observers/check/values/values.h \
	runtime/observers/choices.c \
	runtime/observers/counters.def \
	runtime/observers/journal.c \
	runtime/observers/kinds.def \
	runtime/observers/observers.h \
	runtime/observers/probes.c \
	runtime/observers/profile.c \
	runtime/observers/session.c \
	runtime/observers/session.h \
	runtime/observers/trace.c
