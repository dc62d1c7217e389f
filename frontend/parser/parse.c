/* What the three grammars have in common: a cursor, and the wording of syntax errors. */
#include "frontend/parser/parser.h"

struct parse parse_begin(struct checker *checker, struct range tokens)
{
    return (struct parse){.checker = checker,
                          .outliner = checker_outliner(checker),
                          .arena = checker_outliner(checker)->tokens->arena,
                          .next = tokens.first,
                          .end = tokens.end,
                          .latest = tokens.first};
}

void parse_report(struct parse *parse, const char *expected)
{
    const struct token *token = parse->latest;
    const char *spelling = token_spelling(token);
    if (parse->has_failed)
        return;
    parse->has_failed = true;

    if (token->kind == TOKEN_INVALID)
        report_hard_error(parse->checker, token, "stray '%s' in the program", spelling);
    else if (!expected)
        report_hard_error(parse->checker, token, "'%s' is not expected here", spelling);
    else if (token->location.line > token[-1].location.line)
        report_error_after(parse->checker, token - 1, "expected %s", expected);
    else
        report_hard_error(parse->checker, token, "expected %s before '%s'", expected, spelling);
}

void parse_report_depth(struct parse *parse)
{
    parse->has_failed = true;
    report_unsupported(parse->checker, parse->latest, "this code is nested too deeply");
}
