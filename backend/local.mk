noinst_LTLIBRARIES += backend/libbackend.la
backend_libbackend_la_SOURCES = \
	backend/backend.c backend/backend.h \
	backend/function.c \
	backend/globals.c \
	backend/layout.c \
	backend/legalise.c backend/limits.c \
	backend/parameters.c \
	backend/resources.c backend/resources.h \
	backend/machine.h \
	backend/registers.c \
	backend/select/arithmetic.c \
	backend/select/call.c \
	backend/select/conversion.c \
	backend/select/memory.c \
	backend/select/select.c backend/select/select.h \
	backend/spell.c \
	backend/targets/features.c \
	backend/targets/features.def \
	backend/targets/statement.c \
	backend/targets/statement.h \
	backend/targets/targets.c \
	backend/targets/targets.def \
	backend/targets/targets.h
