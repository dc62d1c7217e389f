/* Builds a flow's graph from the interpreter's basic blocks.
 *
 * A call is inlined by copying the callee's blocks to just after it. The copies keep the callee's
 * registers, so nothing is renamed. Recursive functions, those called through pointers, and those
 * past the budget have one copy, which returns by a switch, as in the interpreter. */
#include "runtime/executor/native/flow/flow.h"

/* In operations. */
enum { LARGEST_INLINED = 2000, INLINING_BUDGET = 5000, LARGEST_FLOW = 40000 };
enum { MOST_BLOCKS = 4000 };

struct callee {
    const struct basic_block *first;
    u32 block_count;
    u32 size; /* with all its calls inlined; above LARGEST_INLINED if they cannot be */

    struct flow_block *shared; /* its one copy for the calls that are not inlined, or NULL */
    struct flow_blocks order;
    struct flow_blocks callers;
    struct flow_blocks resumes; /* where each of those goes on */
};

struct builder {
    struct flow *flow;
    struct callee *functions;
    u32 function_count, inlined;
};

static void add_ops(struct flow *flow, struct flow_block *block, const struct operation *first,
                    const struct operation *end)
{
    for (const struct operation *operation = first; operation < end; operation++) {
        if (operation->opcode != OP_INDEX_RANGE)
            ARRAY_PUSH(&flow->arena, &block->ops, (struct flow_op){.operation = operation});
    }
}

static void add_setup(struct flow *flow, struct flow_block *block, const struct operation *first)
{
    const struct operation *end = first;
    while (end->run)
        end++;
    add_ops(flow, block, first, end);
}

static void measure_functions(struct builder *builder)
{
    const struct code *code = builder->flow->code;
    builder->function_count = code->blocks[code->block_count - 1].function + 1;
    builder->functions =
        ARENA_NEW_ARRAY(&builder->flow->arena, struct callee, builder->function_count);
    for (const struct basic_block *block = code->blocks; block < code->blocks + code->block_count;
         block++) {
        struct callee *function = &builder->functions[block->function];
        function->first = function->first ?: block;
        function->block_count++;
        function->size += (u32)(block->last - block->operations) + 1;
        if (block->is_call) {
            bool is_direct =
                block->last->opcode == OP_JUMP && block->targets[0]->function < block->function;
            function->size +=
                is_direct ? builder->functions[block->targets[0]->function].size : LARGEST_INLINED;
        }
        if (function->size > LARGEST_INLINED)
            function->size = LARGEST_INLINED + 1;
    }
}

static void connect(struct flow *flow, struct flow_block *from, struct flow_block *to, u32 choice)
{
    struct flow_edge edge = {from, to, .choice = choice};
    ARRAY_PUSH(&flow->arena, &from->outgoing, arena_copy(&flow->arena, &edge, sizeof edge));
}

/* A copy of a function. An inlined one goes on at `resume`. */
struct copy {
    struct callee *function;
    struct flow_block *blocks, *resume;
    struct flow_blocks *order;
};

static struct flow_block *block_in(const struct copy *copy, const struct basic_block *source)
{
    return &copy->blocks[source - copy->function->first];
}

static struct copy new_copy(struct builder *builder, const struct basic_block *entry)
{
    struct callee *function = &builder->functions[entry->function];
    return (struct copy){
        function, ARENA_NEW_ARRAY(&builder->flow->arena, struct flow_block, function->block_count),
        .order = &function->order};
}

static void fill_copy(struct builder *builder, const struct copy *copy);

static struct flow_block *shared_entry(struct builder *builder, const struct basic_block *entry)
{
    struct callee *function = &builder->functions[entry->function];
    if (!function->shared) {
        struct copy copy = new_copy(builder, entry);
        function->shared = copy.blocks;
        fill_copy(builder, &copy);
    }
    return &function->shared[entry - function->first];
}

/* A return could not tell two copies of one call apart, so an inlined copy inlines all its own. */
static void add_call(struct builder *builder, const struct copy *caller, struct flow_block *call)
{
    struct flow *flow = builder->flow;
    const struct basic_block *source = call->source;
    struct flow_block *resume = block_in(caller, flow->code->return_targets[source->call_number]);
    u32 size = call->ending == OP_JUMP ? builder->functions[source->targets[0]->function].size
                                       : UINT32_MAX;
    if (caller->resume || (size <= LARGEST_INLINED && builder->inlined + size <= INLINING_BUDGET)) {
        struct copy callee = new_copy(builder, source->targets[0]);
        builder->inlined += caller->resume ? 0 : size;
        callee.resume = resume;
        callee.order = caller->order;
        connect(flow, call, block_in(&callee, source->targets[0]), 0);
        fill_copy(builder, &callee);
        return;
    }
    for (u32 i = 0; i < source->target_count; i++) {
        if (!source->targets[i])
            continue;
        struct callee *callee = &builder->functions[source->targets[i]->function];
        connect(flow, call, shared_entry(builder, source->targets[i]), i);
        ARRAY_PUSH(&flow->arena, &callee->callers, call);
        ARRAY_PUSH(&flow->arena, &callee->resumes, resume);
    }
}

static void fill_copy(struct builder *builder, const struct copy *copy)
{
    struct flow *flow = builder->flow;
    for (u32 i = 0; i < copy->function->block_count; i++) {
        const struct basic_block *source = &copy->function->first[i];
        struct flow_block *block = &copy->blocks[i];
        block->source = source;
        block->ending = source->is_return && copy->resume ? OP_JUMP : source->last->opcode;
        add_ops(flow, block, source->operations, source->last + 1);
        ARRAY_PUSH(&flow->arena, copy->order, block);
        if (source->is_call)
            add_call(builder, copy, block);
        else if (source->is_return && copy->resume)
            connect(flow, block, copy->resume, 0);
        for (u32 target = 0;
             !source->is_call && !source->is_return && target < source->target_count; target++)
            connect(flow, block, block_in(copy, source->targets[target]), target);
    }
}

static void connect_returns(struct flow *flow, const struct callee *function)
{
    for (u32 i = 0; function->shared && i < function->block_count; i++) {
        for (u32 call = 0; function->first[i].is_return && call < function->callers.count; call++)
            connect(flow, &function->shared[i], function->resumes.items[call],
                    function->callers.items[call]->source->call_number);
    }
}

static void mark_reachable(struct flow *flow)
{
    struct flow_blocks work = {0};
    flow->entry->is_reachable = true;
    ARRAY_PUSH(&flow->arena, &work, flow->entry);
    while (work.count > 0) {
        const struct flow_block *block = ARRAY_POP(&work);
        ARRAY_FOR_EACH(edge, &block->outgoing) {
            struct flow_block *next = (*edge)->to;
            ARRAY_PUSH(&flow->arena, &next->incoming, *edge);
            if (!next->is_reachable)
                ARRAY_PUSH(&flow->arena, &work, next);
            next->is_reachable = true;
        }
    }
}

/* The decoder has made each loop contiguous, so a loop is a range of blocks. */
static void find_loops(struct flow *flow)
{
    ARRAY_FOR_EACH(each, &flow->blocks) {
        const struct flow_block *block = *each;
        ARRAY_FOR_EACH(edge, &block->outgoing) {
            if ((*edge)->to->index <= block->index) {
                (*edge)->to->is_header = true;
                (*edge)->to->loop_end = block->index;
            }
        }
    }
}

static void number_ops(struct flow *flow, struct flow_block *block)
{
    ARRAY_FOR_EACH(op, &block->ops) {
        op->number = flow->ops.count;
        ARRAY_PUSH(&flow->arena, &flow->ops, op);
    }
}

bool flow_build_graph(struct flow *flow)
{
    struct builder builder = {.flow = flow};
    measure_functions(&builder);
    flow->entry = shared_entry(&builder, flow->code->entry);
    for (u32 i = 0; i < builder.function_count; i++)
        connect_returns(flow, &builder.functions[i]);
    mark_reachable(flow);

    add_setup(flow, &flow->launch_setup, flow->code->launch_setup);
    add_setup(flow, &flow->block_setup, flow->code->block_setup);
    number_ops(flow, &flow->launch_setup);
    number_ops(flow, &flow->block_setup);
    for (u32 i = 0; i < builder.function_count; i++) {
        ARRAY_FOR_EACH(block, &builder.functions[i].order) {
            if (!(*block)->is_reachable)
                continue;
            (*block)->index = flow->blocks.count;
            ARRAY_PUSH(&flow->arena, &flow->blocks, *block);
            number_ops(flow, *block);
        }
    }
    find_loops(flow);
    return flow->blocks.count <= MOST_BLOCKS && flow->ops.count <= LARGEST_FLOW;
}
