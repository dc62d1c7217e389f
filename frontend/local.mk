noinst_LTLIBRARIES += frontend/libfrontend.la
frontend_libfrontend_la_SOURCES = \
	frontend/check/calls/calls.h \
	frontend/check/checker.c \
	frontend/check/checker.h \
	frontend/check/declarations/declarations.h \
	frontend/check/declarations/declarators.c \
	frontend/check/declarations/declare.c \
	frontend/check/declarations/functions.c \
	frontend/check/declarations/layout.c \
	frontend/check/declarations/records.c \
	frontend/check/declarations/special_members.c \
	frontend/check/declarations/specifiers.c \
	frontend/check/declarations/tags.c \
	frontend/check/declarations/variables.c \
	frontend/check/declarations/virtuals.c \
	frontend/check/expressions/expressions.h \
	frontend/check/expressions/nodes.h \
	frontend/check/initialisers/initialisers.h \
	frontend/check/names/index.c \
	frontend/check/names/lists.c \
	frontend/check/names/lookup.c \
	frontend/check/names/names.h \
	frontend/check/names/resolve.c \
	frontend/check/names/scope.c \
	frontend/check/report.c \
	frontend/check/statements/statements.h \
	frontend/check/templates/arguments.c \
	frontend/check/templates/deduce.c \
	frontend/check/templates/function_templates.c \
	frontend/check/templates/instances.c \
	frontend/check/templates/parameters.c \
	frontend/check/templates/templates.h \
	frontend/frontend.h \
	frontend/model/builtins.def \
	frontend/model/describe.c \
	frontend/model/describe.h \
	frontend/model/describe_body.c \
	frontend/model/entity.h \
	frontend/model/expressions.def \
	frontend/model/tree.h \
	frontend/model/type.c \
	frontend/model/type.h \
	frontend/model/types.def \
	frontend/parser/ambiguity.c \
	frontend/parser/declaration_filter.c \
	frontend/parser/declarations.y \
	frontend/parser/expression_filter.c \
	frontend/parser/expressions.y \
	frontend/parser/outline.c \
	frontend/parser/outline.h \
	frontend/parser/parse.c \
	frontend/parser/parser.h \
	frontend/parser/skip.c \
	frontend/parser/statement_filter.c \
	frontend/parser/statements.y \
	frontend/parser/syntax.h \
	frontend/tokens/columns.c \
	frontend/tokens/scan.c \
	frontend/tokens/scan.h \
	frontend/tokens/scanner.l \
	frontend/tokens/token.c \
	frontend/tokens/token.h \
	frontend/tokens/tokens.def

frontend_grammars = frontend/parser/declarations frontend/parser/expressions \
	frontend/parser/statements
BUILT_SOURCES += $(frontend_grammars:=.h)
