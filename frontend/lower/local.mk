frontend_libfrontend_la_SOURCES += \
	frontend/lower/code/assembly.c \
	frontend/lower/code/bit_fields.c \
	frontend/lower/code/builtins.c \
	frontend/lower/code/calls.c \
	frontend/lower/code/code.h \
	frontend/lower/code/control.c \
	frontend/lower/code/function.c \
	frontend/lower/code/initialise.c \
	frontend/lower/code/library.c \
	frontend/lower/code/lifetimes.c \
	frontend/lower/code/operators.c \
	frontend/lower/code/places.c \
	frontend/lower/code/statements.c \
	frontend/lower/code/values.c \
	frontend/lower/code/wide.c \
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
