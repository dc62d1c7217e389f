FILE_TESTS += testsuite/course/chapters.sh testsuite/course/exercises.sh
EXTRA_DIST += testsuite/course/replay testsuite/course/solutions

PHONY_TARGETS += update-course check-course

# Puts what the course's commands print now into its chapters.
update-course: all
	rm -rf course.tmp && cp -r '$(top_srcdir)/examples/course' course.tmp
	cd course.tmp && export PATH='$(abs_top_builddir)/bin':"$$PATH" && \
	for chapter in '$(abs_top_srcdir)'/docs/course/*.md; do \
	    '$(abs_top_srcdir)/testsuite/course/replay' "$$chapter" >chapter && cp chapter "$$chapter" || exit; \
	done
	rm -rf course.tmp

# Solves the exercises that change the compiler, in a copy of it, and checks them.
check-course:
	rm -rf course.tmp && $(MAKE) distdir distdir=course.tmp
	cd course.tmp && testsuite/course/solutions/change-compiler && ./configure -q CFLAGS=-O0 && \
	$(MAKE) && export PATH="$$PWD/bin:$$PATH" && \
	examples/course/exercises/check pass && examples/course/exercises/check intrinsic
	rm -rf course.tmp
