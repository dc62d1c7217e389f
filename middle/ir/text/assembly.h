/* Reads what follows `asm` in the IR's text. */
#ifndef MIDDLE_IR_TEXT_ASSEMBLY_H
#define MIDDLE_IR_TEXT_ASSEMBLY_H

#include "middle/ir/ir.h"
#include "middle/ir/text/scan.h"

const struct ir_asm *ir_parse_asm(struct ir_scanner *scanner);

#endif
