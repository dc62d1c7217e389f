/* Conditional nodes: if, while and switch, on a value that kernels set.
 *
 * A condition is a word of device memory, and its handle is that word's address. What the node will
 * do is not known when the graph is launched, so it goes into the stream as one operation, which
 * reads the word when its turn comes and performs the operations of the bodies itself.
 */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

#include <string.h>

#define SETTER_NAME "cudaGraphSetConditional"
#define SETTER_TEXT                                                                                \
    ".version 6.0 .target sm_50 .address_size 64\n"                                                \
    ".weak .func " SETTER_NAME "(.param .b64 handle, .param .b32 value) {\n"                       \
    "    .reg .b64 %address; .reg .b32 %value;\n"                                                  \
    "    ld.param.b64 %address, [handle]; ld.param.b32 %value, [value];\n"                         \
    "    st.volatile.global.b32 [%address], %value;\n"                                             \
    "    ret;\n"                                                                                   \
    "}\n"

const struct ptx_text conditional_setter = {"<" SETTER_NAME ">", SETTER_TEXT,
                                            .size = sizeof SETTER_TEXT - 1};

bool conditional_is_set_by(const struct ptx_text *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (memmem(texts[i].text, texts[i].size, SETTER_NAME, strlen(SETTER_NAME)))
            return true;
    return false;
}

/* ---- Conditions ---- */

static uint32_t *value_of(const struct buffer *condition)
{
    return device_host_view(driver.device, condition->address, sizeof(uint32_t));
}

CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle *handle, CUgraph graph,
                                        CUcontext context, unsigned value, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    struct buffer *buffer;
    CUresult error = check_handle(context, OBJECT_CONTEXT) ?: check_graph(graph);
    error = error ?: require(handle && flags <= CU_GRAPH_COND_ASSIGN_DEFAULT);
    error = error ?: buffer_create(MEMORY_DEVICE, sizeof(uint32_t), &buffer);
    if (error)
        return error;
    buffer->use = BUFFER_CONDITION;
    buffer->object.owner = NULL;
    *value_of(buffer) = 0;
    ARRAY_PUSH(&graph->arena, &graph->conditions, (struct condition){buffer, flags, value});
    return ANSWER(handle, buffer->address);
}

void conditions_copy(CUgraph to, CUgraph from)
{
    ARRAY_FOR_EACH(condition, &from->conditions)
        condition->buffer->holders++;
    ARRAY_FOR_EACH(condition, &to->conditions)
        buffer_release(condition->buffer);
    to->conditions.count = 0;
    ARRAY_FOR_EACH(condition, &from->conditions)
        ARRAY_PUSH(&to->arena, &to->conditions, *condition);
}

static CUresult for_each_condition(CUgraph graph, CUstream stream,
                                   CUresult (*act)(const struct condition *, CUstream))
{
    CUresult error = CUDA_SUCCESS;
    ARRAY_FOR_EACH(condition, &graph->conditions)
        error = error ?: act(condition, stream);
    FOR_EACH_NODE(node, graph)
        for (uint32_t i = 0; i < node->step.body_count; i++)
            error = error ?: for_each_condition(node->step.bodies[i], stream, act);
    return error;
}

static CUresult assign_default(const struct condition *condition, CUstream stream)
{
    CUDA_MEMSET_NODE_PARAMS word = {condition->buffer->address, 0, condition->default_value,
                                    sizeof(uint32_t),           1, 1};
    struct stream_operation fill;
    return condition->has_default ? fill_describe(&word, &fill) ?: stream_submit(stream, &fill)
                                  : CUDA_SUCCESS;
}

/* The graph may be destroyed while its kernels are still to run. */
static CUresult hold_until_done(const struct condition *condition, CUstream stream)
{
    condition->buffer->holders++;
    return stream_submit(
        stream, &(struct stream_operation){OPERATION_RELEASE, .buffer = condition->buffer});
}

CUresult conditions_begin(CUgraph graph, CUstream stream)
{
    return for_each_condition(graph, stream, assign_default);
}

CUresult conditions_end(CUgraph graph, CUstream stream)
{
    return for_each_condition(graph, stream, hold_until_done);
}

/* ---- Nodes ---- */

CUresult step_describe_conditional(const CUDA_CONDITIONAL_NODE_PARAMS *description,
                                   struct node_step *step)
{
    enum { MAX_CASES = 1 << 16 };
    static const unsigned most_bodies[] = {[CU_GRAPH_COND_TYPE_IF] = 2,
                                           [CU_GRAPH_COND_TYPE_WHILE] = 1,
                                           [CU_GRAPH_COND_TYPE_SWITCH] = MAX_CASES};
    step->buffer = buffer_holding(description->handle);
    step->body_count = description->size;
    step->choice = description->type;
    return require(step->buffer && step->buffer->use == BUFFER_CONDITION &&
                   step->choice < COUNT_OF(most_bodies) && step->body_count &&
                   step->body_count <= most_bodies[step->choice]);
}

CUresult conditional_submit(const struct node_step *step, CUstream stream)
{
    CUgraph branch = graph_create();
    graph_add(branch, NULL, 0, step);
    graph_sort(branch);
    return stream_submit(stream, &(struct stream_operation){OPERATION_BRANCH, .branch = branch});
}

static void perform_graph(CUgraph graph, struct stream_position position);

static void perform_conditional(const struct node_step *step, struct stream_position position)
{
    const uint32_t *value = value_of(step->buffer);
    if (step->choice == CU_GRAPH_COND_TYPE_WHILE) {
        while (*value && !position.stream->object.owner->fault)
            perform_graph(step->bodies[0], position);
        return;
    }
    uint32_t chosen = step->choice == CU_GRAPH_COND_TYPE_IF ? !*value : *value;
    if (chosen < step->body_count)
        perform_graph(step->bodies[chosen], position);
}

static void perform_graph(CUgraph graph, struct stream_position position)
{
    ARRAY_FOR_EACH(node, &graph->order) {
        const struct node_step *step = &(*node)->step;
        if (step->type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
            perform_conditional(step, position);
        else if (step->type == CU_GRAPH_NODE_TYPE_GRAPH)
            perform_graph(step->bodies[0], position);
        else if (!(*node)->is_disabled)
            operation_perform(&step->operation, position);
    }
}

void conditional_perform(CUgraph branch, struct stream_position position)
{
    perform_graph(branch, position);
    graph_destroy(branch);
}
