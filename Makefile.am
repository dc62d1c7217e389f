# One non-recursive build. Each folder adds to these lists from its local.mk.
ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir) -I$(top_builddir)
# Nothing replaces a function of ours at load time, so those in a library may be inlined too.
AM_CFLAGS = -std=c11 -fno-semantic-interposition $(WARNING_CFLAGS)
AM_YFLAGS = -d

bin_PROGRAMS =
noinst_LTLIBRARIES =
check_PROGRAMS =
check_LTLIBRARIES =
EXTRA_PROGRAMS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = CONTRIBUTING.md README.md bootstrap docs examples
man1_MANS =
noinst_DATA =
TESTS =
PHONY_TARGETS =

include support/local.mk
include middle/local.mk
include backend/local.mk
include frontend/local.mk
include frontend/lower/local.mk
include frontend/mangle/local.mk
include compiler/local.mk
include runtime/ptx/local.mk
include runtime/executor/local.mk
include runtime/executor/native/local.mk
include runtime/observers/local.mk
include runtime/local.mk
include runtime/include/local.mk
include libraries/local.mk
include commands/local.mk
include testsuite/local.mk

# Make these first, to make anything but `all` in a fresh tree.
PHONY_TARGETS += built-sources
built-sources: $(BUILT_SOURCES)

.PHONY: $(PHONY_TARGETS)
