/* Graphs: operations and the dependencies between them, kept to be launched many times.
 *
 *     graph.c, edges.c       nodes and edges, and the calls that change them
 *     listing.c              the calls that list and draw them
 *     step.c, nodes.c        what each kind of node does, and the calls that say so
 *     attributes.c           the attributes of a kernel's node
 *     allocation.c           nodes that allocate and free
 *     conditional.c          nodes that choose and loop
 *     capture.c              building a graph from the calls on a stream
 *     executable.c, update.c launching a graph, and changing it between launches
 */
#ifndef RUNTIME_DRIVER_GRAPHS_GRAPH_H
#define RUNTIME_DRIVER_GRAPHS_GRAPH_H

#include "runtime/driver/code/code.h"

#include <sys/queue.h>

/* What a node does. A type that uses a later member has OPERATION_NOTHING, but for a copy. */
struct node_step {
    CUgraphNodeType type;
    struct stream_operation operation;
    CUDA_MEMCPY3D copy; /* as it was described */
    CUevent event;
    struct buffer *buffer; /* that is allocated, freed or tested */
    CUgraph *bodies;       /* a child graph, or a conditional's branches */
    uint32_t body_count;
    CUgraphConditionalNodeType choice;
};

struct edge {
    union {
        struct {
            CUgraphNode from, to;
        };
        CUgraphNode ends[2];
        struct edge *next_spare;
    };
    TAILQ_ENTRY(edge) among_dependencies, among_dependents;
};

/* All lists are in the order of making. */
#define FOR_EACH_NODE(node, graph)                                                                 \
    for (CUgraphNode node = TAILQ_FIRST(&(graph)->nodes); node; node = TAILQ_NEXT(node, in_graph))
#define FOR_EACH_EDGE(item, node, list)                                                            \
    for (struct edge *item = TAILQ_FIRST(&(node)->list); item;                                     \
         item = TAILQ_NEXT(item, among_##list))

struct CUgraphNode_st {
    struct driver_object object;
    CUgraph graph;
    TAILQ_ENTRY(CUgraphNode_st) in_graph;
    TAILQ_HEAD(, edge) dependencies, dependents;
    uint64_t mark;               /* see graph_new_mark */
    union {                      /* these last for one call */
        CUgraphNode counterpart; /* in a clone, or in a graph that it is compared with */
        struct edge *entry;      /* by which a search came to it */
        uint32_t index;          /* in a drawing, or in the order of a launch */
    };
    struct node_step step;
    uint64_t original; /* in a clone, the serial of the node that it copies */
    void **arguments;  /* of a kernel, once they have been asked for */
    bool is_disabled;
    struct {
        CUaccessPolicyWindow window;
        int priority;
        CUlaunchMemSyncDomainMap domain_map;
        CUlaunchMemSyncDomain domain;
        unsigned carveout;
    } hints; /* of a kernel */
};

struct condition {
    struct buffer *buffer;
    bool has_default;
    uint32_t default_value;
};

struct CUgraph_st {
    struct driver_object object;
    struct arena arena;
    TAILQ_HEAD(, CUgraphNode_st) nodes;
    size_t node_count, edge_count;
    bool has_memory_nodes;
    struct table edges; /* by their ends: all of them, or none */
    struct edge *spare_edges;
    struct table copies; /* in a clone: its nodes, by their originals, once asked for */
    uint64_t last_mark;
    struct node_list order; /* see graph_sort */
    ARRAY(struct condition) conditions;
    CUgraphNode parent; /* if it is a body of that node, which owns it */
    uint32_t body_index;
    struct capture *capture; /* while streams are being captured into it */
    CUgraphExec executable;  /* the last that was made of it */
    uint64_t executable_serial;
};

struct CUgraphExec_st {
    struct driver_object object;
    CUgraph graph;
    uint64_t flags;
    struct stream_position last_end;
    struct vector_clock last_clock;
};

/* ---- graph.c ---- */

CUgraph graph_create(void);
CUgraph graph_clone(CUgraph graph);
void graph_destroy(CUgraph graph);

CUresult check_graph(CUgraph graph);
CUresult check_node(CUgraphNode node);

/* They must be the graph's own, and all different. */
CUresult check_dependencies(CUgraph graph, const CUgraphNode *nodes, size_t count);
CUresult check_nodes_of(CUgraph graph, const CUgraphNode *nodes, size_t count);

/* The node holds the step's buffer, and keeps its own copies of the payload and the bodies. With no
 * array of bodies, they start empty. */
CUgraphNode graph_add(CUgraph graph, const CUgraphNode *dependencies, size_t count,
                      const struct node_step *step);
void graph_set_step(CUgraphNode node, const struct node_step *step);

/* Gives it, and every body in it, an order that respects each edge. Fails on a cycle. */
bool graph_sort(CUgraph graph);

#define NODE_TYPE_BIT(name) (1u << CU_GRAPH_NODE_TYPE_##name)

/* Whether it or a body in it has a node of one of these types. */
bool graph_has(CUgraph graph, unsigned type_bits);

/* A graph with memory or conditional nodes cannot be cloned, or be a child. */
CUresult check_clonable(CUgraph graph);

CUgraphNode graph_find_copy(CUgraph clone, CUgraphNode original);

/* Returns a value that no node's mark has yet, for a walk to mark the nodes that it has seen. */
static inline uint64_t graph_new_mark(CUgraph graph)
{
    return ++graph->last_mark;
}

/* ---- edges.c ---- */

/* The edge must be new. */
void edge_add(CUgraphNode from, CUgraphNode to);
void edges_remove_all(CUgraphNode node);

/* ---- step.c ---- */

struct node_step step_of_operation(const struct stream_operation *operation);

/* Describes what a node should do from now on. The step points into the description; see also
 * launch_describe. */
CUresult step_describe_change(CUgraphNode node, CUgraphNodeParams *description,
                              struct node_step *step);

/* ---- allocation.c ---- */

/* The step must then be added to the graph. */
CUresult step_describe_allocation(CUgraph graph, size_t size, struct node_step *step);
CUresult step_describe_free(CUgraph graph, uint64_t address, struct node_step *step);

/* Fails if a launch would allocate what is still allocated, or free what is not. */
CUresult allocations_check(CUgraphExec executable);
CUresult allocation_submit(const struct node_step *step, CUstream stream);

/* ---- conditional.c ---- */

/* PTX that defines cudaGraphSetConditional, and whether any of these texts needs it. */
extern const struct ptx_text conditional_setter;
bool conditional_is_set_by(const struct ptx_text *texts, size_t count);

CUresult step_describe_conditional(const CUDA_CONDITIONAL_NODE_PARAMS *description,
                                   struct node_step *step);

void conditions_copy(CUgraph to, CUgraph from);

/* A launch starts and ends with these, for the graph's conditions and those of its bodies. */
CUresult conditions_begin(CUgraph graph, CUstream stream);
CUresult conditions_end(CUgraph graph, CUstream stream);

CUresult conditional_submit(const struct node_step *step, CUstream stream);
void conditional_perform(CUgraph branch, struct stream_position position);

/* ---- capture.c ---- */

CUresult capture_add(CUstream stream, const struct node_step *step);
void capture_record(CUstream stream, CUevent event);
CUresult capture_wait(CUstream stream, CUevent event);

/* The stream, or the graph, is being destroyed. */
void capture_abandon(CUstream stream);
void capture_end(struct capture *capture);

/* Each of these fails, and invalidates the capture, if a capture forbids the action. */
CUresult capture_check_use(CUstream stream);
CUresult capture_check_stream_wait(CUstream stream);
CUresult capture_check_event_wait(CUevent event);
CUresult capture_check_context_wait(CUcontext context);
CUresult capture_check_allocation(void);

/* ---- executable.c ---- */

CUresult check_executable(CUgraphExec executable);

#endif
