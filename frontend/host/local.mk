noinst_LTLIBRARIES += frontend/host/libhost.la
frontend_host_libhost_la_SOURCES = \
	frontend/host/declaration.c frontend/host/declaration.h \
	frontend/host/edits.c frontend/host/edits.h \
	frontend/host/functions.c \
	frontend/host/lambdas.c \
	frontend/host/launch.c \
	frontend/host/locals.c frontend/host/locals.h \
	frontend/host/parameters.c \
	frontend/host/rewrite.c frontend/host/rewrite.h frontend/host/rewriter.h \
	frontend/host/variables.c
