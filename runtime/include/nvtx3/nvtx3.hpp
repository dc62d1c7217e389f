/* NVTX for C++: ranges that end with their scope, and marks. As in nvToolsExt.h, no profiler
 * listens. A template's argument is a domain: a class with a static member `name`. */
#ifndef NVTX3_CPP_DEFINITIONS_V1_0
#define NVTX3_CPP_DEFINITIONS_V1_0
#define NVTX3_CPP_VERSION_MAJOR 1
#define NVTX3_CPP_VERSION_MINOR 0

#include "../ptxcc/nvtx_attributes.h"

namespace nvtx3
{
inline namespace v1
{

template <class Domain = domain::global> class __attribute__((unused)) scoped_range_in
{
public:
    template <class... Parts> explicit scoped_range_in(const Parts &...parts) noexcept
    {
        nvtxDomainRangePushEx(domain::get<Domain>(), event_attributes(parts...).get());
    }
    scoped_range_in() noexcept : scoped_range_in(event_attributes()) {}
    scoped_range_in(const scoped_range_in &) = delete;
    scoped_range_in &operator=(const scoped_range_in &) = delete;
    ~scoped_range_in() { nvtxDomainRangePop(domain::get<Domain>()); }
    void *operator new(std::size_t) = delete;
};

class range_handle
{
    nvtxRangeId_t id = 0;

public:
    typedef nvtxRangeId_t value_type;
    constexpr range_handle() noexcept = default;
    constexpr range_handle(std::nullptr_t) noexcept {}
    constexpr explicit range_handle(value_type value) noexcept : id(value) {}
    constexpr explicit operator bool() const noexcept { return id != 0; }
    constexpr value_type get_value() const noexcept { return id; }
    friend constexpr bool operator==(range_handle a, range_handle b) noexcept
    {
        return a.id == b.id;
    }
    friend constexpr bool operator!=(range_handle a, range_handle b) noexcept
    {
        return a.id != b.id;
    }
};

template <class Domain = domain::global, class... Parts>
range_handle start_range_in(const Parts &...parts) noexcept
{
    return range_handle(
        nvtxDomainRangeStartEx(domain::get<Domain>(), event_attributes(parts...).get()));
}

template <class Domain = domain::global> void end_range_in(range_handle range) noexcept
{
    nvtxDomainRangeEnd(domain::get<Domain>(), range.get_value());
}

template <class Domain = domain::global, class... Parts>
void mark_in(const Parts &...parts) noexcept
{
    nvtxDomainMarkEx(domain::get<Domain>(), event_attributes(parts...).get());
}

template <class... Parts> range_handle start_range(const Parts &...parts) noexcept
{
    return start_range_in(parts...);
}
inline void end_range(range_handle range) noexcept { end_range_in(range); }
template <class... Parts> void mark(const Parts &...parts) noexcept { mark_in(parts...); }

/* A range that can be moved, and so may end on another thread. */
template <class Domain = domain::global> class __attribute__((unused)) unique_range_in
{
    range_handle range;

public:
    template <class... Parts>
    explicit unique_range_in(const Parts &...parts) noexcept
        : range(start_range_in<Domain>(parts...))
    {
    }
    unique_range_in() noexcept : unique_range_in(event_attributes()) {}
    unique_range_in(unique_range_in &&other) noexcept { std::swap(range, other.range); }
    unique_range_in &operator=(unique_range_in &&other) noexcept
    {
        std::swap(range, other.range);
        return *this;
    }
    ~unique_range_in()
    {
        if (range)
            end_range_in<Domain>(range);
    }
};

typedef scoped_range_in<> scoped_range;
typedef unique_range_in<> unique_range;

} // namespace v1
} // namespace nvtx3

/* A range for the enclosing function. With no listener, only the condition is left to evaluate. */
#define NVTX3_V1_FUNC_RANGE_IF_IN(Domain, condition)                                               \
    ((void)::nvtx3::domain::get<Domain>(), (void)(condition));
#define NVTX3_V1_FUNC_RANGE_IN(Domain) NVTX3_V1_FUNC_RANGE_IF_IN(Domain, true)
#define NVTX3_V1_FUNC_RANGE_IF(condition)                                                          \
    NVTX3_V1_FUNC_RANGE_IF_IN(::nvtx3::domain::global, condition)
#define NVTX3_V1_FUNC_RANGE() NVTX3_V1_FUNC_RANGE_IF(true)
#define NVTX3_FUNC_RANGE NVTX3_V1_FUNC_RANGE
#define NVTX3_FUNC_RANGE_IF NVTX3_V1_FUNC_RANGE_IF
#define NVTX3_FUNC_RANGE_IN NVTX3_V1_FUNC_RANGE_IN
#define NVTX3_FUNC_RANGE_IF_IN NVTX3_V1_FUNC_RANGE_IF_IN

#endif
