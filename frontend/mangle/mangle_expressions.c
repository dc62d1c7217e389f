/* Mangles the trees of check/templates/dependent.c (Itanium C++ ABI, 5.1.6). An expression is
 * written in prefix notation: `N + 1` is `pl T_ Li1E`.
 *
 * Only kernels that no host compiler names come here. Where compilers differ, as in the qualifier
 * of `Traits<T>::size`, we write what NVIDIA's NVRTC does.
 */
#include "frontend/check/names/names.h"
#include "frontend/mangle/writer.h"

#include <string.h>

static bool is_member(const struct type *type)
{
    return type->kind == TYPE_UNDEDUCED && type->arguments->count == 2;
}

static const struct type *qualifier_of(const struct type *member)
{
    return member->arguments->items[0].type;
}

/* What a member adds to its qualifier: a name, or template arguments. */
static void write_step(struct mangler *mangler, const struct type *member)
{
    const struct template_argument *step = &member->arguments->items[1];
    if (step->kind == ARGUMENT_PACK)
        write_arguments(mangler, "I", step->pack);
    else
        write_identifier(mangler, step->name->text);
}

void write_dependent_parts(struct mangler *mangler, const struct type *type)
{
    if (is_member(type)) {
        write_type_as_prefix(mangler, qualifier_of(type));
        write_step(mangler, type);
        return;
    }
    const struct template_argument *operand = &type->arguments->items[0];
    bool is_name = operand->kind == ARGUMENT_PARAMETER ||
                   (operand->kind == ARGUMENT_UNDEDUCED && operand->value <= DEPENDENT_PARAMETER);
    write_text(mangler, is_name ? "Dt" : "DT");
    write_expression(mangler, operand);
    write_text(mangler, "E");
}

void write_dependent_type(struct mangler *mangler, const struct type *type)
{
    write_text(mangler, is_member(type) ? "N" : "");
    write_dependent_parts(mangler, type);
    write_text(mangler, is_member(type) ? "E" : "");
}

/* Unresolved names. Their qualifiers are written in full, and take no part in substitutions. */

static void write_levels(struct mangler *mangler, const struct scope *scope)
{
    if (!scope->parent)
        return;
    const struct record *record = scope->record;
    const struct name *name = record ? record->name : scope->name;
    write_levels(mangler, record ? record->home : scope->parent);
    if (name)
        write_identifier(mangler, name->text);
    if (record && record->arguments)
        write_arguments(mangler, "I", record->arguments);
}

static bool is_named_class(const struct type *type)
{
    return type->kind == TYPE_SPECIALISATION && !type->template->is_parameter;
}

static void write_qualifier(struct mangler *mangler, const struct type *type)
{
    if (is_member(type)) {
        write_qualifier(mangler, qualifier_of(type));
        write_step(mangler, type);
    } else if (is_named_class(type)) {
        write_levels(mangler, type->template->home);
        write_identifier(mangler, type->template->name->text);
        write_arguments(mangler, "I", type->arguments);
    } else {
        write_type(mangler, type);
    }
}

/*     T::x    sr T_ 1x        T::a::x    srN T_ 1a E 1x        Box<T>::x    sr 3BoxIT_E E 1x */
static void write_member(struct mangler *mangler, const struct type *member)
{
    bool has_arguments = member->arguments->items[1].kind == ARGUMENT_PACK;
    const struct type *name = has_arguments ? qualifier_of(member) : member;
    const struct type *qualifier = qualifier_of(name), *root = qualifier;
    while (is_member(root))
        root = qualifier_of(root);
    write_text(mangler, is_named_class(root) || root == qualifier ? "sr" : "srN");
    write_qualifier(mangler, qualifier);
    write_text(mangler, is_named_class(root) || root != qualifier ? "E" : "");
    write_step(mangler, name);
    if (has_arguments)
        write_step(mangler, member);
}

static void write_function(struct mangler *mangler, const struct entity *function)
{
    const struct scope *home = entity_home(function);
    write_text(mangler, home->parent ? "sr" : "");
    write_levels(mangler, home);
    write_text(mangler, home->parent ? "E" : "");
    write_identifier(mangler, function->name->text);
}

/* NVRTC leaves out its arguments. */
static void write_variable(struct mangler *mangler, const struct template *template)
{
    write_text(mangler, template->home->parent ? "L_ZN" : "L_Z");
    write_prefix(mangler, template->home);
    write_identifier(mangler, template->name->text);
    write_text(mangler, template->home->parent ? "EE" : "E");
}

/* Expressions */

static void write_operation(struct mangler *mangler, const struct template_argument *node)
{
    /* What comes before the operands, after the first of them, and after the last. */
    static const char *const codes[][3] = {
        [DEPENDENT_OPERATOR] = {"", "", ""},      [DEPENDENT_CONDITIONAL] = {"qu", "", ""},
        [DEPENDENT_CALL] = {"cl", "", "E"},       [DEPENDENT_CAST] = {"cv", "", ""},
        [DEPENDENT_STATIC_CAST] = {"sc", "", ""}, [DEPENDENT_CONSTRUCT] = {"cv", "_", "E"},
        [DEPENDENT_BRACES] = {"tl", "", "E"},     [DEPENDENT_SIZEOF] = {"sz", "", ""},
        [DEPENDENT_SIZEOF_TYPE] = {"st", "", ""}, [DEPENDENT_ALIGNOF_TYPE] = {"at", "", ""},
    };
    const struct argument_list *operands = node->pack;
    write_text(mangler, codes[node->value][0]);
    if (node->value == DEPENDENT_OPERATOR)
        write_operator_code(mangler, operands->items[0].name->text + strlen("operator"),
                            operands->count == 2);
    else
        write_expression(mangler, &operands->items[0]);
    write_text(mangler, codes[node->value][1]);
    for (uint32_t i = 1; i < operands->count; i++)
        write_expression(mangler, &operands->items[i]);
    write_text(mangler, codes[node->value][2]);
}

static void write_node(struct mangler *mangler, const struct template_argument *node)
{
    const struct template_argument *operand = &node->pack->items[0];
    switch (node->value) {
    case DEPENDENT_MEMBER:
        write_member(mangler, operand->type);
        break;
    case DEPENDENT_FUNCTION:
        write_function(mangler, operand->entity);
        break;
    case DEPENDENT_VARIABLE:
        write_variable(mangler, operand->entity->template);
        break;
    case DEPENDENT_PARAMETER:
        write_text(mangler, "fL0p");
        write_qualifiers(mangler, operand->type->qualifiers);
        write_ordinal(mangler, operand->value);
        break;
    case DEPENDENT_PACK_SIZE:
        write_text(mangler, "sZT");
        write_ordinal(mangler,
                      operand->kind == ARGUMENT_TYPE ? operand->type->index : operand->value);
        break;
    default:
        write_operation(mangler, node);
    }
}

void write_expression(struct mangler *mangler, const struct template_argument *expression)
{
    if (expression->kind == ARGUMENT_TYPE) {
        write_type(mangler, expression->type);
    } else if (expression->kind == ARGUMENT_VALUE) {
        write_value(mangler, expression);
    } else if (expression->kind == ARGUMENT_PARAMETER) {
        write_text(mangler, "T");
        write_ordinal(mangler, expression->value);
    } else {
        write_node(mangler, expression);
    }
}
