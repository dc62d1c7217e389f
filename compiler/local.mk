noinst_LTLIBRARIES += compiler/libcompiler.la
compiler_libcompiler_la_LIBADD = frontend/libfrontend.la backend/libbackend.la middle/libmiddle.la -lm
compiler_libcompiler_la_SOURCES = \
	compiler/compile.c compiler/compile.h \
	compiler/fatbin.c compiler/fatbin.h \
	compiler/features.c compiler/features.h \
	compiler/on_demand.c compiler/on_demand.h \
	compiler/options.c compiler/options.h \
	compiler/phases.c compiler/phases.h
