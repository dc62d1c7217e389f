frontend_libfrontend_la_SOURCES += \
	frontend/mangle/demangle.c \
	frontend/mangle/mangle.c \
	frontend/mangle/mangle.h
