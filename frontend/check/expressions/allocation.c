/* `new` and `delete`, written out in simpler terms (C++17 [expr.new], [expr.delete]):
 *
 *     new T(x)    =>    let p = (T *)operator new(sizeof(T)) in (p ? initialise *p with x : 0), p
 *
 * If `delete[]` will need an array's length, that is stored just before the first element, in an
 * "array cookie" (Itanium C++ ABI, section 2.7).
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

static struct expression *cookie_of(struct checker *checker, struct expression *elements)
{
    const struct type *pointer = type_pointer(&checker->types, type_basic(TYPE_UNSIGNED_LONG));
    return expression_dereference(
        checker, expression_byte_offset(checker, elements, -(int64_t)sizeof(uint64_t), pointer),
        elements->token);
}

/* The class's own `operator new` or `operator delete`, or else the global one. */
static struct overloads find_operators(struct checker *checker, const struct type *type,
                                       const char *word, bool is_array, bool is_global)
{
    struct lookup lookup = {.name =
                                checker_name(checker, "operator %s%s", word, is_array ? "[]" : "")};
    type = type_element(type);
    if (type->kind == TYPE_RECORD && !is_global)
        lookup.found = lookup_member(checker, type->record, lookup.name);
    if (lookup.found.count == 0)
        lookup_qualified(checker, checker->global, &lookup);
    return (struct overloads){lookup.name, lookup.found, .is_qualified = true};
}

/* Its type, if the function's parameter at `index` is a std::align_val_t; else NULL. */
static const struct type *alignment_parameter(const struct function *function, uint32_t index)
{
    const struct type *type =
        index < type_parameter_count(function->type) ? type_parameter(function->type, index) : NULL;
    return type && type->kind == TYPE_ENUM && token_is_word(type->enumeration->token, "align_val_t")
               ? type
               : NULL;
}

static bool is_over_aligned(const struct type *type)
{
    enum { HEAP_ALIGNMENT = 16 };
    return type_alignment(type) > HEAP_ALIGNMENT;
}

static bool takes_size(const struct function *deallocator)
{
    return type_parameter_count(deallocator->type) > 1 &&
           type_parameter(deallocator->type, 1)->kind == TYPE_UNSIGNED_LONG;
}

/* The usual deallocation function that C++17 [expr.delete] 10 chooses, or NULL. */
static struct function *find_deallocator(struct checker *checker, const struct type *type,
                                         bool is_array, bool is_global)
{
    struct overloads operators = find_operators(checker, type, "delete", is_array, is_global);
    struct function *best = NULL;
    int best_score = 0;
    ARRAY_FOR_EACH(entity, &operators.entities) {
        struct function *function = (*entity)->kind == ENTITY_FUNCTION ? (*entity)->function : NULL;
        if (!function || (!function->record && !function_runs_on_device(function)))
            continue;
        bool is_sized = takes_size(function),
             is_aligned = alignment_parameter(function, 1 + is_sized);
        bool wants_size =
            !function->record && type->kind != TYPE_VOID && (!is_array || type_destructor(type));
        int score = 1 + 2 * (is_aligned == is_over_aligned(type)) + (is_sized == wants_size);
        if (type_parameter_count(function->type) == 1U + is_sized + is_aligned &&
            score > best_score) {
            best = function;
            best_score = score;
        }
    }
    return best;
}

static uint64_t cookie_size(struct checker *checker, const struct type *element)
{
    const struct function *deallocator = find_deallocator(checker, element, true, false);
    if (!type_destructor(element) &&
        !(deallocator && deallocator->record && takes_size(deallocator)))
        return 0;
    return type_alignment(element) > sizeof(uint64_t) ? type_alignment(element) : sizeof(uint64_t);
}

static struct expression *array_size(struct checker *checker, const struct type *element,
                                     struct expression *count, uint64_t cookie)
{
    const struct token *token = count->token;
    return arithmetic_binary(checker, TOKEN_PLUS,
                             arithmetic_binary(checker, TOKEN_STAR, count,
                                               expression_size(checker, type_size(element), token),
                                               token),
                             expression_size(checker, cookie, token), token);
}

/* The alignment, if the type needs it and some `operator new` of the device's takes it; else NULL.
 */
static struct expression *alignment_argument(struct checker *checker, const struct type *type,
                                             struct entity_list operators, uint32_t placement_count,
                                             const struct token *token)
{
    ARRAY_FOR_EACH(entity, &operators) {
        const struct function *function =
            (*entity)->kind == ENTITY_FUNCTION ? (*entity)->function : NULL;
        if (function && is_over_aligned(type) && function_runs_on_device(function) &&
            alignment_parameter(function, 1) &&
            type_parameter_count(function->type) == 2 + placement_count)
            return expression_integer(checker, alignment_parameter(function, 1),
                                      type_alignment(type), token);
    }
    return NULL;
}

static struct expression *unless_null(struct checker *checker, struct variable *pointer,
                                      struct expression *action)
{
    return expression_choice(checker, convert_to_bool(checker, hidden_value(checker, pointer)),
                             expression_discarded(checker, action),
                             expression_void(checker, pointer->token), pointer->token);
}

struct allocation {
    const struct syntax *syntax;
    const struct type *element;
    struct variable *count; /* NULL unless it is an array */
    struct initialiser initialiser;
};

static struct expression *initialise_elements(struct checker *checker, const struct allocation *new,
                                              struct variable *pointer)
{
    const struct token *token = new->syntax->token;
    const struct type *array = type_array(&checker->types, new->element, UNKNOWN_LENGTH);
    struct expression *start = hidden_value(checker, pointer),
                      *count = hidden_value(checker, new->count);
    struct expression *listed = expression_void(checker, token);
    if (new->initialiser.form ==
        INITIALISER_BRACES &&new->initialiser.arguments.items[0]->list.count > 0) {
        struct expression *value = initialiser_apply(checker, array, &new->initialiser);
        if (expression_is_error(value))
            return value;
        struct expression *length = expression_size(checker, value->type->length, token);
        listed = expression_initialise(checker, start, value);
        const struct expression *written = new->count->initialiser;
        if (written->kind == EXPRESSION_INTEGER && written->integer < value->type->length)
            return expression_fail(checker, token, "too many values for this array");
        if (written->kind == EXPRESSION_INTEGER && written->integer == value->type->length)
            return listed;
        start = arithmetic_binary(checker, TOKEN_PLUS, start, length, token);
        count = arithmetic_binary(checker, TOKEN_MINUS, count, length, token);
    } else if (new->initialiser.form ==
               INITIALISER_PARENTHESES &&new->initialiser.arguments.count > 0) {
        return expression_fail(checker, token, "an array cannot be initialised with parentheses");
    }
    struct expression *each =
        new->initialiser.form == INITIALISER_NONE
            ? initialise_default(checker, new->element, token)
            : initialise_direct(checker, new->element, (struct expression_list){0}, token);
    if (each->kind == EXPRESSION_NOTHING)
        return listed;
    return expression_comma(
        checker, listed,
        expression_initialise(checker, start, initialise_each(checker, array, count, each)));
}

static struct expression *allocate(struct checker *checker, const struct allocation *new)
{
    const struct token *token = new->syntax->token;
    struct expression_list placement = check_expression_list(checker, new->syntax->placement);
    struct overloads operators =
        find_operators(checker, new->element, "new", new->count, token[-1].kind == TOKEN_SCOPE);
    bool is_in_place =
        placement.count == 1 && operators.entities.count > 0 &&
        !entity_home(operators.entities.items[0])->record &&
        type_decayed(&checker->types, placement.items[0]->type)->kind == TYPE_POINTER;
    uint64_t cookie = !is_in_place && new->count ? cookie_size(checker, new->element) : 0;
    struct expression_list arguments = expression_pair(
        checker,
        new->count ? array_size(checker, new->element, hidden_value(checker, new->count), cookie)
                   : expression_size(checker, type_size(new->element), token),
        alignment_argument(checker, new->element, operators.entities, placement.count, token));
    ARRAY_FOR_EACH(argument, &placement)
        ARRAY_PUSH(checker->arena, &arguments, *argument);
    struct expression *block =
        call_expression(checker, expression_overloads(checker, operators, token), arguments, token);
    const struct type *type = type_pointer(&checker->types, new->element);
    struct variable *pointer = hidden_variable(checker, expression_converted(checker, block, type));
    if (expression_is_error(block))
        return block;

    struct expression *action =
        new->count
            ? initialise_elements(checker, new, pointer)
            : expression_initialise(checker, hidden_value(checker, pointer),
                                    initialiser_apply(checker, new->element, &new->initialiser));
    if (cookie > 0) {
        struct expression *skip = expression_assign(
            checker, expression_variable(checker, pointer, token),
            expression_byte_offset(checker, hidden_value(checker, pointer), (int64_t)cookie, type),
            token);
        struct expression *note =
            expression_assign(checker, cookie_of(checker, expression_load(checker, skip)),
                              hidden_value(checker, new->count), token);
        action = expression_comma(checker, expression_discarded(checker, note), action);
    }
    return expression_let(checker, pointer,
                          expression_comma(checker, unless_null(checker, pointer, action),
                                           hidden_value(checker, pointer)));
}

struct expression *check_new(struct checker *checker, const struct syntax *syntax)
{
    const struct token *token = syntax->token;
    struct allocation new = {syntax, check_type(checker, syntax->tokens),
                             .initialiser.token = token};
    if (syntax->left && syntax->left->kind == SYNTAX_BRACES) {
        new.initialiser.form = INITIALISER_BRACES;
        new.initialiser.arguments =
            expression_pair(checker, check_syntax(checker, syntax->left), NULL);
    } else if (syntax->left) {
        new.initialiser.form = INITIALISER_PARENTHESES;
        new.initialiser.arguments = check_syntax_list(checker, syntax->left->list);
    }
    if (new.element->is_dependent)
        new.element = initialiser_deduce(checker, new.element, &new.initialiser);

    /* Only the first bound may be unknown until the program runs. */
    struct expression *count = NULL;
    for (const struct token *end = syntax->bound.end; end > syntax->bound.first;) {
        end = token_partner(end - 1);
        if (end > syntax->bound.first)
            new.element = check_array_type(checker, new.element, token_contents(end));
        else
            count = check_expression(checker, token_contents(end));
    }
    if (!count && new.element->kind == TYPE_ARRAY) {
        count = expression_size(checker, new.element->length, token);
        new.element = new.element->target;
    }
    if (!type_complete(checker, new.element, token) ||
        expression_list_has_error(new.initialiser.arguments))
        return expression_error(checker);
    if (!type_check_concrete(checker, new.element, token))
        return expression_error(checker);
    if (!count)
        return allocate(checker, &new);
    new.count =
        hidden_variable(checker, initialise_copy(checker, type_basic(TYPE_UNSIGNED_LONG), count));
    return expression_let(checker, new.count, allocate(checker, &new));
}

/* Calls the deallocation function. `size` is used only if that takes one. */
static struct expression *release(struct checker *checker, const struct type *type,
                                  struct function *deallocator, struct expression *block,
                                  struct expression *size)
{
    const struct token *token = block->token;
    if (!deallocator)
        return expression_unsupported(checker, token,
                                      "'%s' has no 'operator delete' of a form that is supported",
                                      checker_spell(checker, type));
    if (!access_check(checker, NULL, member_of_function(deallocator), token))
        return expression_error(checker);
    struct expression_list arguments = expression_pair(
        checker,
        expression_converted(checker, block, type_pointer(&checker->types, type_basic(TYPE_VOID))),
        takes_size(deallocator) ? size : NULL);
    const struct type *alignment = alignment_parameter(deallocator, arguments.count);
    if (alignment)
        ARRAY_PUSH(checker->arena, &arguments,
                   expression_integer(checker, alignment, type_alignment(type), token));
    return call_function(checker, deallocator, NULL, arguments, false, token);
}

struct expression *deallocate_object(struct checker *checker, struct expression *pointer)
{
    const struct type *type = pointer->type->target;
    return release(checker, type, find_deallocator(checker, type, false, false), pointer,
                   expression_size(checker, type_size(type), pointer->token));
}

bool record_has_own_deallocator(struct checker *checker, const struct record *record)
{
    struct function *deallocator = record->special[SPECIAL_DESTRUCTOR]->is_virtual
                                       ? find_deallocator(checker, record->type, false, false)
                                       : NULL;
    return deallocator && function_runs_on_device(deallocator) &&
           (deallocator->record || !function_find_definition(checker, deallocator) ||
            !token_is_system(deallocator->definition.all.first));
}

static bool program_may_have_deallocator(struct checker *checker)
{
    if (checker->options.relocatable)
        return true;
    if (checker->users_deallocator == NOT_SEARCHED) {
        const struct token *token = checker->tokens.all.first, *end = checker->tokens.all.end;
        while (token < end && (token->kind != TOKEN_OPERATOR || token[1].kind != TOKEN_DELETE ||
                               token_is_system(token)))
            token++;
        checker->users_deallocator = token < end ? FOUND : NOT_FOUND;
    }
    return checker->users_deallocator == FOUND;
}

/* With a virtual destructor, the object's dynamic type chooses the `operator delete`
 * (C++17 [class.free] 4). Its vtable has an entry for that, unless it is the global one. */
static struct expression *delete_virtually(struct checker *checker, struct expression *pointer,
                                           bool is_global)
{
    const struct token *token = pointer->token;
    struct type_table *types = &checker->types;
    const struct type *type = pointer->type->target,
                      *untyped = type_pointer(types, type_basic(TYPE_VOID));
    struct expression_list operand = expression_pair(checker, pointer, NULL);
    struct variable *whole = hidden_variable(
        checker, expression_builtin(checker, BUILTIN_COMPLETE_OBJECT, untyped, operand, token));
    struct expression *destroy = call_function(checker, type_destructor(type),
                                               expression_dereference(checker, pointer, token),
                                               (struct expression_list){0}, true, token);
    struct expression *usual =
        release(checker, type, find_deallocator(checker, type_basic(TYPE_VOID), false, true),
                hidden_value(checker, whole), NULL);
    if (is_global || !program_may_have_deallocator(checker))
        return expression_let(checker, whole, expression_comma(checker, destroy, usual));

    const struct type *entry =
        type_pointer(types, type_function(types, type_basic(TYPE_VOID), &untyped, 1));
    struct variable *own = hidden_variable(
        checker, expression_builtin(checker, BUILTIN_DEALLOCATOR, entry, operand, token));
    struct expression *either = expression_choice(
        checker, convert_to_bool(checker, hidden_value(checker, own)),
        call_expression(checker, hidden_value(checker, own),
                        expression_pair(checker, hidden_value(checker, whole), NULL), token),
        usual, token);
    return expression_let(checker, whole,
                          expression_let(checker, own, expression_comma(checker, destroy, either)));
}

struct expression *check_delete(struct checker *checker, struct expression *pointer,
                                const struct token *keyword)
{
    const struct type *untyped = type_pointer(&checker->types, type_basic(TYPE_VOID));
    pointer = convert_to_scalar(checker, pointer, untyped);
    if (pointer && expression_is_error(pointer))
        return pointer;
    if (!pointer || pointer->type->kind != TYPE_POINTER)
        return expression_fail(checker, keyword, "only a pointer can be deleted");
    const struct type *type = pointer->type->target;
    if (type->kind != TYPE_VOID &&
        !(type_complete(checker, type, keyword) && type_check_destructor(checker, type, keyword)))
        return expression_error(checker);

    struct variable *saved = hidden_variable(checker, pointer);
    /* Only `new[]` makes an array, so GCC and nvcc accept a plain `delete` of one. */
    bool is_array = keyword[1].kind == TOKEN_LEFT_BRACKET || type->kind == TYPE_ARRAY,
         is_global = keyword[-1].kind == TOKEN_SCOPE;
    struct expression *block = hidden_value(checker, saved), *count = NULL;
    struct function *destructor = type_destructor(type);
    if (destructor && destructor->is_virtual && !is_array)
        return expression_let(
            checker, saved,
            unless_null(checker, saved, delete_virtually(checker, block, is_global)));

    struct expression *object = expression_dereference(checker, block, keyword);
    struct expression *size = expression_size(checker, type_size(type), keyword);
    uint64_t cookie = is_array ? cookie_size(checker, type) : 0;
    if (cookie > 0) {
        count = expression_load(checker, cookie_of(checker, block));
        size = array_size(checker, type, count, cookie);
        block = expression_byte_offset(checker, block, -(int64_t)cookie, untyped);
    }
    struct expression *action =
        release(checker, type, find_deallocator(checker, type, is_array, is_global), block, size);
    if (destructor)
        action = expression_comma(checker,
                                  expression_operation(checker, EXPRESSION_DESTROY,
                                                       type_basic(TYPE_VOID), TOKEN_DELETE, object,
                                                       count, keyword),
                                  action);
    return expression_let(checker, saved, unless_null(checker, saved, action));
}
