/* NVRTC's name expressions, by which a program asks for a kernel or a variable. */
#ifndef FRONTEND_NAME_EXPRESSIONS_H
#define FRONTEND_NAME_EXPRESSIONS_H

#include "frontend/check/checker.h"

/* See frontend_request_name. */
const struct ir_symbol *name_expression_request(struct checker *checker, struct range tokens);

#endif
