noinst_LTLIBRARIES += runtime/executor/libexecutor.la runtime/executor/liblanes.la
runtime_executor_libexecutor_la_LIBADD = runtime/executor/liblanes.la runtime/executor/libnative.la
runtime_executor_libexecutor_la_SOURCES = \
	runtime/executor/code.h \
	runtime/executor/decode/addresses.c \
	runtime/executor/decode/decode.c runtime/executor/decode/decode.h \
	runtime/executor/decode/emit.c \
	runtime/executor/decode/liveness.c \
	runtime/executor/decode/order.c \
	runtime/executor/decode/simplify.c \
	runtime/executor/decode/slots.c \
	runtime/executor/decode/ops.c runtime/executor/decode/ops.h \
	runtime/executor/decode/unset.c \
	runtime/executor/decode/cleanup.c \
	runtime/executor/device.c runtime/executor/device.h \
	runtime/executor/executor.h \
	runtime/executor/launch.c \
	runtime/executor/memory/memory.c runtime/executor/memory/memory.h \
	runtime/executor/memory/ranges.c runtime/executor/memory/ranges.h \
	runtime/executor/nested/calls.c \
	runtime/executor/nested/children.c \
	runtime/executor/nested/launches.c \
	runtime/executor/nested/memory.c \
	runtime/executor/nested/nested.h \
	runtime/executor/nested/queries.c \
	runtime/executor/nested/streams.c \
	runtime/executor/operations.def \
	runtime/executor/program.c runtime/executor/program.h \
	runtime/executor/run/barrier.c \
	runtime/executor/run/block.c \
	runtime/executor/run/collective.c \
	runtime/executor/run/copies.c \
	runtime/executor/run/deadlock.c \
	runtime/executor/run/drift.c \
	runtime/executor/state/fault.c \
	runtime/executor/run/gang.c \
	runtime/executor/state/block.h runtime/executor/state/fault.h runtime/executor/state/gang.h \
	runtime/executor/state/grid.h runtime/executor/state/lanes.h \
	runtime/executor/numbers.h \
	runtime/executor/observer.h \
	runtime/executor/pool.c runtime/executor/pool.h \
	runtime/executor/run/run.h \
	runtime/executor/run/worker.c \
	runtime/executor/services/call.c runtime/executor/services/call.h \
	runtime/executor/services/library.c \
	runtime/executor/services/services.h \
	runtime/executor/services/special.c \
	runtime/executor/services/texture.c \
	runtime/executor/translate/arithmetic/bits.c \
	runtime/executor/translate/arithmetic/compare.c \
	runtime/executor/translate/arithmetic/contraction.c \
	runtime/executor/translate/arithmetic/convert.c \
	runtime/executor/translate/arithmetic/float.c \
	runtime/executor/translate/arithmetic/integer.c \
	runtime/executor/translate/arithmetic/video.c \
	runtime/executor/translate/control/branches.c \
	runtime/executor/translate/control/calls.c \
	runtime/executor/translate/control/control.h \
	runtime/executor/translate/control/device_runtime.c \
	runtime/executor/translate/control/frames.c \
	runtime/executor/translate/control/synchronize.c \
	runtime/executor/translate/instructions.def \
	runtime/executor/translate/memory/access.c \
	runtime/executor/translate/memory/addresses.c \
	runtime/executor/translate/memory/advice.c \
	runtime/executor/translate/memory/mbarrier.c \
	runtime/executor/translate/memory/memory.h \
	runtime/executor/translate/memory/move.c \
	runtime/executor/translate/memory/textures.c \
	runtime/executor/translate/operands.c \
	runtime/executor/translate/special.c \
	runtime/executor/translate/translate.c \
	runtime/executor/translate/translate.h \
	runtime/executor/translate/build.c

# A square root that may set errno, or a comparison that may trap, cannot be vectorised. Races in
# device memory are the kernel's own, and not for TSan.
runtime_executor_liblanes_la_CFLAGS = $(AM_CFLAGS) \
	-ftree-vectorize -fno-math-errno -fno-trapping-math -ffp-contract=off -fno-strict-aliasing \
	-fno-sanitize=thread
runtime_executor_liblanes_la_SOURCES = \
	runtime/executor/lanes/arithmetic.h \
	runtime/executor/lanes/bound.h \
	runtime/executor/lanes/choose.h \
	runtime/executor/lanes/lanewise.def \
	runtime/executor/lanes/memory/access.h \
	runtime/executor/lanes/memory/atomic.h \
	runtime/executor/lanes/memory/indivisible.h \
	runtime/executor/lanes/memory/local.h \
	runtime/executor/lanes/memory/measure.h \
	runtime/executor/lanes/memory/index_range.h \
	runtime/executor/lanes/semantics.h \
	runtime/executor/lanes/targets/avx2.c \
	runtime/executor/lanes/targets/avx512.c \
	runtime/executor/lanes/targets/baseline.c \
	runtime/executor/lanes/targets/handlers.h \
	runtime/executor/lanes/update.h \
	runtime/executor/lanes/vector.h
