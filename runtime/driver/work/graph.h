/* Graphs: operations and the dependencies between them, kept to be launched many times. */
#ifndef RUNTIME_DRIVER_WORK_GRAPH_H
#define RUNTIME_DRIVER_WORK_GRAPH_H

#include "runtime/driver/work/work.h"

/* ---- graph.c ---- */

/* What a node does. */
struct step {
    CUgraphNodeType type;
    struct operation operation; /* OPERATION_NOTHING for the types that have one of these two: */
    CUevent event;
    CUgraph child;
};

struct CUgraphNode_st {
    struct object object;
    CUgraph graph;
    uint32_t index; /* among the graph's nodes */
    struct step step;
    struct node_list dependencies;
    uint64_t original; /* in a clone, the serial of the node that it copies */
    void **arguments;  /* of a kernel, once they have been asked for */
};

struct CUgraph_st {
    struct object object;
    struct arena arena;
    struct node_list nodes;
    struct capture *capture; /* while streams are being captured into it */
};

CUgraph graph_create(void);
CUgraph graph_clone(CUgraph graph);
void graph_destroy(CUgraph graph);

CUresult check_graph(CUgraph graph);
CUresult check_node(CUgraphNode node);
CUresult check_nodes_of(CUgraph graph, const CUgraphNode *nodes, size_t count);

CUgraphNodeType graph_node_type(const struct operation *operation);

/* The node keeps its own copies of the step's payload and child. */
CUresult graph_add(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
                   const struct step *step);
void graph_set_step(CUgraphNode node, const struct step *step);

CUgraphNode graph_find_copy(CUgraph clone, CUgraphNode original);
bool node_list_holds(const struct node_list *list, CUgraphNode node);

/* ---- nodes.c ---- */

CUresult graph_set_launch(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *launch);

/* ---- capture.c ---- */

CUresult capture_add(CUstream stream, const struct step *step);
void capture_record(CUstream stream, CUevent event);
CUresult capture_wait(CUstream stream, CUevent event);

/* The stream is being destroyed. */
void capture_abandon(CUstream stream);

/* Each of these fails, and spoils the capture, if a capture forbids the act. */
CUresult capture_check_use(CUstream stream);
CUresult capture_check_stream_wait(CUstream stream);
CUresult capture_check_event_wait(CUevent event);
CUresult capture_check_context_wait(CUcontext context);
CUresult capture_check_allocation(void);

#endif
