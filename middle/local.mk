noinst_LTLIBRARIES += middle/libmiddle.la
middle_libmiddle_la_LIBADD = -lm
middle_libmiddle_la_SOURCES = \
	middle/ir/builder.c middle/ir/builder.h \
	middle/ir/edit.c middle/ir/edit.h \
	middle/ir/graph.c \
	middle/ir/ir.h \
	middle/ir/module.c \
	middle/ir/opcodes.def \
	middle/ir/query.c \
	middle/ir/text.h \
	middle/ir/types.c middle/ir/types.h \
	middle/ir/verify.h \
	middle/pipeline.h
