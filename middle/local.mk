noinst_LTLIBRARIES += middle/libmiddle.la
middle_libmiddle_la_LIBADD = -lm
middle_libmiddle_la_SOURCES = \
	middle/analysis/dominators.c middle/analysis/dominators.h \
	middle/analysis/loops.c middle/analysis/loops.h \
	middle/analysis/ranges.c middle/analysis/ranges.h \
	middle/analysis/uniformity.c middle/analysis/uniformity.h \
	middle/ir/builder.c middle/ir/builder.h \
	middle/ir/edit.c middle/ir/edit.h \
	middle/ir/fold.c middle/ir/fold.h \
	middle/ir/graph.c \
	middle/ir/ir.h \
	middle/ir/module.c \
	middle/ir/opcodes.def \
	middle/ir/query.c \
	middle/ir/text.h \
	middle/ir/text/parse.c \
	middle/ir/text/print.c \
	middle/ir/text/scan.c middle/ir/text/scan.h \
	middle/ir/types.c middle/ir/types.h \
	middle/ir/verify.c middle/ir/verify.h \
	middle/passes/control/tidy_cfg.c \
	middle/passes/memory/expand_copies.c \
	middle/passes/memory/infer_spaces.c \
	middle/passes/memory/split_calls.c \
	middle/passes/memory/sroa.c \
	middle/passes/memory/untangle.c middle/passes/memory/untangle.h \
	middle/passes/module/inline.c \
	middle/passes/module/prune.c \
	middle/passes/passes.def middle/passes/passes.h \
	middle/passes/scalar/constants.c \
	middle/passes/scalar/dead_code.c \
	middle/passes/scalar/simplify.c middle/passes/scalar/simplify.h \
	middle/passes/scalar/simplify_arithmetic.c \
	middle/passes/scalar/simplify_compare.c \
	middle/passes/scalar/simplify_conversion.c \
	middle/pipeline.c middle/pipeline.h \
	middle/transform/clone.c middle/transform/clone.h \
	middle/transform/ssa.c middle/transform/ssa.h
