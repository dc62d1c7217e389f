AC_PREREQ([2.69])
AC_INIT([ptxcc], [0.1.0])
AC_CONFIG_SRCDIR([support/arena.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects no-dist-gzip dist-xz tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AC_PROG_LEX([noyywrap])
# The grammars are bison's own, so it must not be run as yacc, which AC_PROG_YACC would do.
AC_CHECK_PROG([YACC], [bison], [bison -o y.tab.c], [yacc])
AC_PROG_LN_S
AC_PROG_AWK
AM_PROG_AR
AC_CHECK_TOOL([OBJCOPY], [objcopy])
LT_INIT([pic-only disable-static])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNING_CFLAGS="-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla"
AS_IF([test "x$enable_werror" = xyes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

# The native tier's code generator: make builds it here, and the executor embeds it.
AC_SUBST([CODE_GENERATOR], [runtime/executor/native/codegen/generator])
AC_DEFINE_UNQUOTED([CODE_GENERATOR], ["$CODE_GENERATOR"], [Its path in the build tree.])

PKG_CHECK_MODULES([ZSTD], [libzstd])
PKG_CHECK_MODULES([LZ4], [liblz4])
PKG_CHECK_MODULES([JANSSON], [jansson])

# Thrust, CUB and libcu++. The default is where a distribution's packages go, installed or not.
AC_ARG_WITH([cccl],
  [AS_HELP_STRING([--with-cccl=DIR], [use the Thrust, CUB and libcu++ in this prefix, include folder or checkout])],
  [], [with_cccl=yes])
AS_IF([test "x$with_cccl" = xno], [AC_MSG_ERROR([--with-cccl takes a folder; CCCL is optional as it is])])
# FIND_CCCL(VARIABLE, a header, its include folder in a checkout)
AC_DEFUN([FIND_CCCL], [
  AC_MSG_CHECKING([where $2 is])
  AS_IF([test "x$with_cccl" = xyes], [$1=/usr/include], [
    $1=
    for folder in . cccl include include/cccl $3; do
      AS_IF([test -f "$with_cccl/$folder/$2"], [$1=$(cd "$with_cccl/$folder" && pwd)])
    done
    AS_IF([test -z "$$1"], [AC_MSG_ERROR([there is no $2 under $with_cccl])])])
  AC_MSG_RESULT([$$1])
  AC_SUBST([$1])])
FIND_CCCL([THRUST_ROOT], [thrust/version.h], [thrust])
FIND_CCCL([CUB_ROOT], [cub/version.cuh], [cub])
FIND_CCCL([LIBCUDACXX_ROOT], [cuda/std/type_traits], [libcudacxx/include])

# What the tests need.
AC_REQUIRE_AUX_FILE([test-driver])
PKG_CHECK_MODULES([CRITERION], [criterion], [have_criterion=yes], [have_criterion=no])
AM_CONDITIONAL([HAVE_CRITERION], [test "$have_criterion" = yes])
PKG_CHECK_MODULES([MPFR], [mpfr], [have_mpfr=yes], [have_mpfr=no])
AM_CONDITIONAL([HAVE_MPFR], [test "$have_mpfr" = yes])
AC_PATH_PROGS([FILECHECK],
  [FileCheck FileCheck-20 FileCheck-19 FileCheck-18 FileCheck-17 FileCheck-16 FileCheck-15 FileCheck-14])

# Oracles and yardsticks. Their tests report SKIP without them.
AC_PATH_PROG([NVCC], [nvcc])
AC_PATH_PROG([PTXAS], [ptxas])
AC_PATH_PROGS([CLANG], [clang-19])
AC_PATH_PROG([CSMITH], [csmith])

# The commands find lib/ptxcc from where they are.
AS_CASE([$exec_prefix:$bindir],
  ['NONE:${exec_prefix}/bin' | "$prefix":'${exec_prefix}/bin' | *:"$prefix/bin"], [],
  [AC_MSG_ERROR([ptxcc is installed as one tree: choose its place with --prefix alone])])

AC_CONFIG_FILES([Makefile commands/ptxcc.pc])
AC_OUTPUT
