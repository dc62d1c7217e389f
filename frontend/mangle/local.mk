frontend_libfrontend_la_SOURCES += \
	frontend/mangle/demangle.c \
	frontend/mangle/demangle_arguments.c \
	frontend/mangle/demangle_expressions.c \
	frontend/mangle/mangle.c \
	frontend/mangle/mangle.h \
	frontend/mangle/mangle_expressions.c \
	frontend/mangle/reader.h \
	frontend/mangle/writer.h
