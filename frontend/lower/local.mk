frontend_libfrontend_la_SOURCES += \
	frontend/lower/code/assembly.c \
	frontend/lower/code/code.h \
	frontend/lower/code/expressions/bit_fields.c \
	frontend/lower/code/expressions/builtins.c \
	frontend/lower/code/expressions/calls.c \
	frontend/lower/code/expressions/control.c \
	frontend/lower/code/expressions/library.c \
	frontend/lower/code/expressions/operators.c \
	frontend/lower/code/expressions/places.c \
	frontend/lower/code/expressions/values.c \
	frontend/lower/code/expressions/wide.c \
	frontend/lower/code/function.c \
	frontend/lower/code/initialise.c \
	frontend/lower/code/lifetimes.c \
	frontend/lower/code/statements.c \
	frontend/lower/constants/constants.h \
	frontend/lower/constants/evaluate.c \
	frontend/lower/constants/interpret.c \
	frontend/lower/constants/memory.c \
	frontend/lower/constants/memory.h \
	frontend/lower/lower.h \
	frontend/lower/module/conventions.c \
	frontend/lower/module/linkage.c \
	frontend/lower/module/module.h \
	frontend/lower/module/reach.c \
	frontend/lower/module/symbols.c \
	frontend/lower/module/vtables.c
