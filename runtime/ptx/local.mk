noinst_LTLIBRARIES += runtime/ptx/libptx.la
runtime_ptx_libptx_la_SOURCES = \
	runtime/ptx/declarations.c \
	runtime/ptx/device_calls.c runtime/ptx/device_calls.h \
	runtime/ptx/instructions.c runtime/ptx/lexer.l \
	runtime/ptx/link.c \
	runtime/ptx/opcodes.def \
	runtime/ptx/operands.c \
	runtime/ptx/parser.y \
	runtime/ptx/reader.c runtime/ptx/reader.h \
	runtime/ptx/resolve.c \
	runtime/ptx/special_registers.def \
	runtime/ptx/syntax.h \
	runtime/ptx/types.def
BUILT_SOURCES += runtime/ptx/parser.h
