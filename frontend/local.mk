noinst_LTLIBRARIES += frontend/libfrontend.la
frontend_libfrontend_la_SOURCES = \
	frontend/frontend.h \
	frontend/tokens/columns.c \
	frontend/tokens/scan.c frontend/tokens/scan.h frontend/tokens/scanner.l \
	frontend/tokens/token.c frontend/tokens/token.h frontend/tokens/tokens.def
