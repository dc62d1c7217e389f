// NVTX's C and C++ interfaces, with no profiler attached.
// RUN: check_program %s -Xcompiler -Wall,-Wextra,-Werror
// RUN: check_with_nvcc %s
#include <nvtx3/nvToolsExtCuda.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#include <nvtx3/nvToolsExtSync.h>
#include <nvtx3/nvtx3.hpp>

#include "check.h"

struct Solver {
    static constexpr const char *name = "solver";
};
struct Setup {
    static constexpr const wchar_t *name = L"setup";
    static constexpr uint32_t id = 7;
};
struct Greeting {
    static constexpr const char *message = "hello";
};

static void in_c()
{
    nvtxDomainHandle_t domain = nvtxDomainCreateW(L"wide");
    nvtxEventAttributes_v2 event = {};
    event.message.registered = nvtxDomainRegisterStringA(domain, "text");
    nvtxDomainRangeEnd(domain, nvtxDomainRangeStartEx(domain, &event));
    CHECK(nvtxRangePushW(L"range") == NVTX_NO_PUSH_POP_TRACKING && nvtxRangePop() == -2);
    nvtxResourceAttributes_t resource = {};
    nvtxDomainResourceDestroy(nvtxDomainResourceCreate(domain, &resource));
    nvtxNameCudaStream(cudaStreamPerThread, "stream");
    nvtxNameCuDeviceW(0, L"device");
    nvtxDomainDestroy(domain);
    CHECK(NVTX_EVENT_ATTRIB_STRUCT_SIZE == 48 && NVTX_RESOURCE_ATTRIB_STRUCT_SIZE == 32);
    CHECK(NVTX_RESOURCE_TYPE_CUDART_EVENT == 0x50002 && NVTX_RESOURCE_TYPE_CUDA_EVENT == 0x40004);
    CHECK(NVTX_RESOURCE_TYPE_SYNC_LINUX_RCU == 0x20007);
}

static void in_cpp(int &evaluations)
{
    NVTX3_FUNC_RANGE_IF_IN(Solver, ++evaluations > 0);
    std::string text = "text";
    nvtx3::event_attributes event(nvtx3::rgb(1, 2, 3), text, nvtx3::payload(2.5), nvtx3::color(0),
                                  nvtx3::named_category_in<Solver>::get<Setup>());
    CHECK(event.get()->color == 0xff010203 && event.get()->category == 7);
    CHECK(event.get()->payload.dValue == 2.5 && event.get()->message.ascii == text.c_str());
    nvtx3::scoped_range plain, named("named"), described(event);
    nvtx3::scoped_range_in<Solver> registered(nvtx3::registered_string_in<Solver>::get<Greeting>());
    nvtx3::unique_range first(L"moved"), second(std::move(first));
    nvtx3::end_range(nvtx3::start_range("by hand", nvtx3::category(1)));
    nvtx3::mark_in<Solver>("mark");
}

__global__ void kernel()
{
    CHECK(threadIdx.x == 0);
}

int main()
{
    NVTX3_FUNC_RANGE();
    int evaluations = 0;
    in_c();
    in_cpp(evaluations);
    CHECK(evaluations == 1);
    kernel<<<1, 1>>>();
    return verdict();
}
