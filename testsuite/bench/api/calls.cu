// usage: calls [FAMILY COUNT]
//
// Makes COUNT calls of one family, in the pattern that is hardest on a table or a list, and prints
// the processor time in milliseconds. With no arguments it lists the families. Any error ends it.
#include <cuda.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <semaphore.h>
#include <string>
#include <thread>
#include <vector>

#define OK(...) check((__VA_ARGS__) == 0, #__VA_ARGS__)

static void check(bool holds, const char *text)
{
    if (!holds) {
        fprintf(stderr, "failed: %s\n", text);
        exit(1);
    }
}

__device__ int total;
__global__ void count()
{
    atomicAdd(&total, 1);
}
__global__ void take(void **slots, int size)
{
    slots[blockIdx.x * 100 + threadIdx.x] = malloc(size);
}
__global__ void give(void **slots)
{
    free(slots[blockIdx.x * 100 + threadIdx.x]);
}

static void check_total(int wanted)
{
    int found;
    OK(cudaDeviceSynchronize());
    OK(cudaMemcpyFromSymbol(&found, total, sizeof found));
    check(found == wanted, "every kernel ran");
}

// Blocks a stream, so that work piles up behind it.
struct Gate {
    sem_t is_open;
    Gate(cudaStream_t stream)
    {
        sem_init(&is_open, 0, 0);
        OK(cudaLaunchHostFunc(
            stream, [](void *gate) { sem_wait((sem_t *)gate); }, &is_open));
    }
    void open() { sem_post(&is_open); }
};

static cudaStream_t new_stream()
{
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    return stream;
}

static cudaEvent_t new_event()
{
    cudaEvent_t event;
    OK(cudaEventCreate(&event));
    return event;
}

/* ---- Memory ---- */

static std::vector<void *> allocate(int n)
{
    std::vector<void *> all(n);
    for (auto &p : all)
        OK(cudaMalloc(&p, 64));
    return all;
}

static void device_memory(int n)
{
    for (auto &p : allocate(n))
        OK(cudaFree(p));
}

static void holes(int n)
{
    auto all = allocate(n);
    for (int i = 0; i < n; i += 2)
        OK(cudaFree(all[i]));
    allocate(n / 2);
}

static void host_memory(int n)
{
    std::vector<void *> pinned(n / 2), managed(n / 2);
    for (auto &p : pinned)
        OK(cudaMallocHost(&p, 64));
    for (auto &p : managed)
        OK(cudaMallocManaged(&p, 64));
    for (auto &p : pinned)
        OK(cudaFreeHost(p));
    for (auto &p : managed)
        OK(cudaFree(p));
}

static void registered_memory(int n)
{
    std::vector<double> host(n);
    for (int i = n; i-- > 0;)
        OK(cudaHostRegister(&host[i], sizeof host[i], 0));
    for (auto &item : host)
        OK(cudaHostUnregister(&item));
}

static void pooled_memory(int n)
{
    cudaStream_t stream = new_stream();
    std::vector<void *> all(n);
    for (auto &p : all)
        OK(cudaMallocAsync(&p, 64, stream));
    for (auto &p : all)
        OK(cudaFreeAsync(p, stream));
    OK(cudaStreamSynchronize(stream));
}

// Each mapping takes 2 MiB of addresses, so they come in ten rounds.
static void virtual_memory(int n)
{
    CUmemAllocationProp properties = {};
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUmemGenericAllocationHandle memory;
    const size_t size = 2 << 20;
    OK(cuMemCreate(&memory, size, &properties, 0));
    std::vector<CUdeviceptr> all(n / 100);
    for (int round = 0; round < 10; round++) {
        for (auto &p : all)
            OK(cuMemAddressReserve(&p, size, 0, 0, 0) ?: cuMemMap(p, size, 0, memory, 0));
        for (auto &p : all)
            OK(cuMemSetAccess(p, size, &access, 1));
        for (auto &p : all)
            OK(cuMemUnmap(p, size) ?: cuMemAddressFree(p, size));
    }
}

static void copies(int n)
{
    char bytes[64];
    cudaPointerAttributes attributes;
    for (auto &p : allocate(n)) {
        OK(cudaMemset(p, 1, sizeof bytes));
        OK(cudaMemcpy(bytes, p, sizeof bytes, cudaMemcpyDefault));
        OK(cudaPointerGetAttributes(&attributes, p));
    }
}

static void arrays(int n)
{
    auto format = cudaCreateChannelDesc<float>();
    std::vector<cudaArray_t> all(n);
    for (auto &array : all)
        OK(cudaMallocArray(&array, &format, 4, 4));
    for (auto &array : all)
        OK(cudaFreeArray(array));
}

static void textures(int n)
{
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {allocate(1)[0], cudaCreateChannelDesc<float>(), 64};
    cudaTextureDesc sampling = {};
    std::vector<cudaTextureObject_t> all(n);
    for (auto &texture : all)
        OK(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    for (auto &texture : all)
        OK(cudaDestroyTextureObject(texture));
}

static void kernel_heap(int n, int size)
{
    void **slots;
    OK(cudaMalloc(&slots, n * sizeof *slots));
    take<<<n / 100, 100>>>(slots, size);
    give<<<n / 100, 100>>>(slots);
    OK(cudaDeviceSynchronize());
}

/* ---- Contexts, streams and code ---- */

static void reset_of_many(int n)
{
    allocate(n);
    OK(cudaDeviceReset());
}

static void many_resets(int n)
{
    allocate(n);
    for (int i = 0; i < n; i++)
        OK(cudaDeviceReset() ?: cudaFree(NULL));
}

static void contexts(int n)
{
    std::vector<CUcontext> all(n);
    for (auto &context : all)
        OK(cuCtxCreate(&context, NULL, 0, 0) ?: cuCtxPopCurrent(NULL));
    for (auto &context : all)
        OK(cuCtxDestroy(context));
}

static void launches(int n)
{
    for (int i = 0; i < n; i++)
        count<<<1, 1>>>();
    check_total(n);
}

static void streams(int n)
{
    std::vector<cudaStream_t> all(n);
    std::generate(all.begin(), all.end(), new_stream);
    for (auto &stream : all)
        count<<<1, 1, 0, stream>>>();
    for (auto &stream : all)
        OK(cudaStreamDestroy(stream));
    check_total(n);
}

static void waiting_streams(int n)
{
    cudaStream_t first = new_stream();
    cudaEvent_t opened = new_event();
    Gate gate(first);
    OK(cudaEventRecord(opened, first));
    for (int i = 0; i < n; i++) {
        cudaStream_t stream = new_stream();
        OK(cudaStreamWaitEvent(stream, opened));
        count<<<1, 1, 0, stream>>>();
    }
    gate.open();
    check_total(n);
}

static void default_streams(int n)
{
    allocate(n);
    for (int i = 0; i < n / 10; i++)
        std::thread([] { count<<<1, 1, 0, cudaStreamPerThread>>>(); }).join();
    check_total(n / 10);
}

static void events(int n)
{
    std::vector<cudaEvent_t> all(n);
    std::generate(all.begin(), all.end(), new_event);
    for (auto &event : all)
        OK(cudaEventRecord(event));
    float time;
    for (auto &event : all)
        OK(cudaEventElapsedTime(&time, all[0], event));
    for (auto &event : all)
        OK(cudaEventDestroy(event));
}

static void callbacks(int n)
{
    int calls = 0;
    for (int i = 0; i < n; i++)
        OK(cudaLaunchHostFunc(
            0, [](void *calls) { ++*(int *)calls; }, &calls));
    OK(cudaDeviceSynchronize());
    check(calls == n, "every callback ran");
}

static const char ptx_head[] = ".version 7.0 .target sm_75 .address_size 64\n";

static void modules(int n)
{
    std::string text = ptx_head + std::string(".global .u32 v; .entry k() { ret; }");
    std::vector<CUmodule> all(n / 10);
    for (auto &module : all)
        OK(cuModuleLoadData(&module, text.c_str()));
    for (auto &module : all)
        OK(cuModuleUnload(module));
}

static void library_across_resets(int n)
{
    CUlibrary library;
    CUmodule module;
    OK(cuLibraryLoadData(&library, ptx_head, NULL, NULL, 0, NULL, NULL, 0));
    for (int i = 0; i < n; i++) {
        OK(cuLibraryGetModule(&module, library));
        OK(cudaDeviceReset() ?: cudaFree(NULL));
    }
}

static void symbols(int n)
{
    std::string text = ptx_head;
    for (int i = 0; i < n / 2; i++)
        text += ".global .u32 v" + std::to_string(i) + "; .entry k" + std::to_string(i) +
                "() { ret; }\n";
    CUmodule module;
    CUfunction function;
    CUdeviceptr address;
    OK(cuModuleLoadData(&module, text.c_str()));
    for (int i = 0; i < n / 2; i++) {
        OK(cuModuleGetFunction(&function, module, ("k" + std::to_string(i)).c_str()));
        OK(cuModuleGetGlobal(&address, NULL, module, ("v" + std::to_string(i)).c_str()));
    }
    OK(cuModuleUnload(module));
}

/* ---- Graphs ---- */

struct Graph {
    cudaGraph_t graph;
    cudaKernelNodeParams launch = {(void *)count, 1, 1};
    std::vector<cudaGraphNode_t> nodes;

    Graph(int n) : nodes(n)
    {
        OK(cudaGraphCreate(&graph, 0));
        for (auto &node : nodes)
            OK(cudaGraphAddKernelNode(&node, graph, NULL, 0, &launch));
    }
    void connect(int from, int to)
    {
        OK(cudaGraphAddDependencies(graph, &nodes[from], &nodes[to], NULL, 1));
    }
};

static cudaGraphExec_t run(cudaGraph_t graph, int kernels)
{
    cudaGraphExec_t executable;
    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphLaunch(executable, 0));
    check_total(kernels);
    return executable;
}

static void wide_graph(int n)
{
    Graph wide(n);
    for (int i = 1; i < n; i++)
        wide.connect(0, i);
    cudaGraphNode_t join;
    OK(cudaGraphAddEmptyNode(&join, wide.graph, wide.nodes.data(), n));
    size_t dependents;
    for (auto &node : wide.nodes)
        OK(cudaGraphNodeGetDependentNodes(node, NULL, NULL, &dependents));
    run(wide.graph, n);
}

static void long_graph(int n)
{
    Graph chain(n);
    for (int i = 1; i < n; i++)
        chain.connect(i, i - 1);
    run(chain.graph, n);
}

static void graph_edits(int n)
{
    Graph star(n);
    for (int i = 1; i < n; i++)
        star.connect(i, 0);
    for (int i = 1; i < n; i += 2)
        OK(cudaGraphRemoveDependencies(star.graph, &star.nodes[i], &star.nodes[0], NULL, 1));
    for (int i = 1; i < n; i++)
        OK(cudaGraphDestroyNode(star.nodes[i]));
    run(star.graph, 1);
}

static void graph_updates(int n)
{
    Graph flat(n);
    cudaGraphExec_t executable = run(flat.graph, n);
    for (auto &node : flat.nodes)
        OK(cudaGraphExecKernelNodeSetParams(executable, node, &flat.launch));
    cudaGraphExecUpdateResultInfo outcome;
    OK(cudaGraphExecUpdate(executable, flat.graph, &outcome));
}

static void many_graphs(int n)
{
    Graph parent(0);
    for (int i = 0; i < n / 10; i++) {
        cudaGraphNode_t node;
        OK(cudaGraphAddChildGraphNode(&node, parent.graph, NULL, 0, Graph(1).graph));
    }
    run(parent.graph, n / 10);
}

static void wide_capture(int n)
{
    cudaStream_t origin = new_stream();
    cudaEvent_t fork = new_event(), join = new_event();
    std::vector<cudaStream_t> all(n);
    std::generate(all.begin(), all.end(), new_stream);
    OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
    OK(cudaEventRecord(fork, origin));
    for (auto &stream : all) {
        OK(cudaStreamWaitEvent(stream, fork));
        count<<<1, 1, 0, stream>>>();
        OK(cudaEventRecord(join, stream) ?: cudaStreamWaitEvent(origin, join));
    }
    for (auto &stream : all)
        OK(cudaStreamDestroy(stream));
    cudaGraph_t graph;
    OK(cudaStreamEndCapture(origin, &graph));
    run(graph, n);
}

static void graph_memory(int n)
{
    cudaStream_t stream = new_stream();
    std::vector<void *> all(n / 2);
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (auto &p : all)
        OK(cudaMallocAsync(&p, 64, stream));
    for (auto &p : all)
        OK(cudaFreeAsync(p, stream));
    cudaGraph_t graph;
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphExecDestroy(run(graph, 0)) ?: cudaGraphDestroy(graph));
}

static const struct {
    const char *name;
    void (*call)(int n);
} families[] = {
    {"cudaMalloc, then cudaFree in order", device_memory},
    {"cudaMalloc among freed holes", holes},
    {"Pinned and managed memory", host_memory},
    {"cudaHostRegister", registered_memory},
    {"cudaMallocAsync and cudaFreeAsync", pooled_memory},
    {"Virtual memory (a tenth as many)", virtual_memory},
    {"Copies, fills and pointer queries", copies},
    {"Arrays", arrays},
    {"Texture objects", textures},
    {"A kernel's malloc and free", [](int n) { kernel_heap(n, 16); }},
    {"A kernel's malloc until the heap is full", [](int n) { kernel_heap(n, 1000); }},
    {"One cudaDeviceReset of many allocations", reset_of_many},
    {"Many of cudaDeviceReset", many_resets},
    {"Contexts", contexts},
    {"Launches", launches},
    {"Streams with a launch each", streams},
    {"Streams that wait for one event", waiting_streams},
    {"Threads' default streams (a tenth as many)", default_streams},
    {"Events", events},
    {"Host functions", callbacks},
    {"Modules (a tenth as many)", modules},
    {"A library across resets", library_across_resets},
    {"Kernels and variables of one module", symbols},
    {"A wide graph", wide_graph},
    {"A long graph", long_graph},
    {"Removing edges and nodes", graph_edits},
    {"Updating an executable graph", graph_updates},
    {"Child graphs (a tenth as many)", many_graphs},
    {"A wide capture", wide_capture},
    {"Memory nodes", graph_memory},
};

int main(int count, char **arguments)
{
    for (auto &family : families) {
        if (count != 3) {
            puts(family.name);
        } else if (strcmp(family.name, arguments[1]) == 0) {
            OK(cudaFree(NULL));
            clock_t start = clock();
            family.call(atoi(arguments[2]));
            printf("%.2f\n", 1e3 * (clock() - start) / CLOCKS_PER_SEC);
            return 0;
        }
    }
    return count == 3;
}
