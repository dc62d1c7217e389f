noinst_LTLIBRARIES += frontend/host/libhost.la
frontend_host_libhost_la_SOURCES = \
	frontend/host/captures.c \
	frontend/host/declarations.c \
	frontend/host/edits.c frontend/host/edits.h \
	frontend/host/functions.c \
	frontend/host/intrinsics.c \
	frontend/host/lambdas.c \
	frontend/host/launch.c \
	frontend/host/leniency.c \
	frontend/host/redeclarations.c \
	frontend/host/rewrite.c frontend/host/rewrite.h frontend/host/rewriter.h \
	frontend/host/variables.c
