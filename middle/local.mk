noinst_LTLIBRARIES += middle/libmiddle.la
middle_libmiddle_la_LIBADD = -lm
middle_libmiddle_la_SOURCES = \
	middle/analysis/cost.c middle/analysis/cost.h \
	middle/analysis/induction.c middle/analysis/induction.h \
	middle/analysis/loops.c middle/analysis/loops.h \
	middle/analysis/pressure.c middle/analysis/pressure.h \
	middle/analysis/scoped_table.c middle/analysis/scoped_table.h \
	middle/analysis/trip_count.c middle/analysis/trip_count.h \
	middle/analysis/unset.c middle/analysis/unset.h \
	middle/analysis/uniformity.c middle/analysis/uniformity.h \
	middle/analysis/values/alias.c middle/analysis/values/alias.h \
	middle/analysis/values/conditions.c middle/analysis/values/conditions.h \
	middle/analysis/values/polynomial.c middle/analysis/values/polynomial.h \
	middle/analysis/values/ranges.c middle/analysis/values/ranges.h \
	middle/ir/builder.c middle/ir/builder.h \
	middle/ir/dominators.c middle/ir/dominators.h \
	middle/ir/edit.c middle/ir/edit.h \
	middle/ir/fold.c middle/ir/fold.h \
	middle/ir/graph.c \
	middle/ir/ir.h \
	middle/ir/module.c \
	middle/ir/opcodes.def \
	middle/ir/query.c \
	middle/ir/text.h \
	middle/ir/text/assembly.c middle/ir/text/assembly.h \
	middle/ir/text/parse.c \
	middle/ir/text/print.c \
	middle/ir/text/scan.c middle/ir/text/scan.h \
	middle/ir/types.c middle/ir/types.h \
	middle/ir/verify.c middle/ir/verify.h \
	middle/passes/control/if_convert.c \
	middle/passes/control/tail_calls.c \
	middle/passes/control/thread_jumps.c \
	middle/passes/control/tidy_cfg.c \
	middle/passes/loops/copies.c middle/passes/loops/copies.h \
	middle/passes/loops/dead_loops.c \
	middle/passes/loops/hoist.c \
	middle/passes/loops/promote.c \
	middle/passes/loops/reduce_strength.c \
	middle/passes/loops/rotate.c \
	middle/passes/loops/unroll_fully.c \
	middle/passes/loops/unroll_partly.c \
	middle/passes/loops/unswitch.c \
	middle/passes/loops/widen_counters.c \
	middle/passes/memory/contents.c middle/passes/memory/contents.h \
	middle/passes/memory/dead_stores.c \
	middle/passes/memory/expand_copies.c \
	middle/passes/memory/infer_spaces.c \
	middle/passes/memory/read_only.c \
	middle/passes/memory/reuse_addresses.c \
	middle/passes/memory/vectorise.c \
	middle/passes/module/inline.c \
	middle/passes/module/prune.c \
	middle/passes/passes.def middle/passes/passes.h \
	middle/passes/scalar/constants.c \
	middle/passes/scalar/contract.c \
	middle/passes/scalar/dead_code.c \
	middle/passes/scalar/divide.c \
	middle/passes/scalar/equality.c middle/passes/scalar/equality.h \
	middle/passes/scalar/hoist_common.c \
	middle/passes/scalar/number_values.c \
	middle/passes/scalar/rematerialise.c \
	middle/passes/scalar/simplify.c middle/passes/scalar/simplify.h \
	middle/passes/scalar/simplify_arithmetic.c \
	middle/passes/scalar/simplify_compare.c \
	middle/passes/scalar/simplify_conversion.c \
	middle/passes/scalar/sink.c \
	middle/passes/stack/helpers.h \
	middle/passes/stack/in_place.c \
	middle/passes/stack/keep_unset.c \
	middle/passes/stack/report_stack.c \
	middle/passes/stack/speculate.c \
	middle/passes/stack/split_calls.c \
	middle/passes/stack/sroa.c \
	middle/pipeline.c middle/pipeline.h \
	middle/remarks.c middle/remarks.h \
	middle/transform/clone.c middle/transform/clone.h \
	middle/warnings.c middle/warnings.h \
	middle/transform/ssa.c middle/transform/ssa.h
