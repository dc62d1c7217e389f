/* Part of nvtx3/nvtx3.hpp: domains, and the parts that describe a range or a mark. */
#ifndef __PTXCC_NVTX_ATTRIBUTES_H
#define __PTXCC_NVTX_ATTRIBUTES_H

#include "../nvtx3/nvToolsExt.h"

#include <cstddef>
#include <string>
#include <utility>

namespace nvtx3
{
inline namespace v1
{

/* With no profiler, every domain and every registered string has the null handle. */
class domain
{
    domain() = default;

public:
    struct global {
    };
    domain(const domain &) = delete;
    template <class Domain = global> static const domain &get() noexcept
    {
        static const domain only{};
        return only;
    }
    operator nvtxDomainHandle_t() const noexcept { return nullptr; }
};

template <class Domain = domain::global> struct registered_string_in {
    explicit registered_string_in(const char *) noexcept {}
    explicit registered_string_in(const wchar_t *) noexcept {}
    template <class Character>
    explicit registered_string_in(const std::basic_string<Character> &) noexcept
    {
    }
    template <class Text> static const registered_string_in &get() noexcept
    {
        static const registered_string_in only(Text::message);
        return only;
    }
    nvtxStringHandle_t get_handle() const noexcept { return nullptr; }
};

struct rgb {
    typedef uint8_t component_type;
    component_type red, green, blue;
    constexpr rgb(uint8_t r, uint8_t g, uint8_t b) noexcept : red(r), green(g), blue(b) {}
};

struct argb final : rgb {
    component_type alpha;
    constexpr argb(uint8_t a, uint8_t r, uint8_t g, uint8_t b) noexcept : rgb(r, g, b), alpha(a) {}
};

class color
{
    uint32_t value;

public:
    typedef uint32_t value_type;
    constexpr explicit color(value_type code) noexcept : value(code) {}
    constexpr color(argb c) noexcept
        : value(uint32_t(c.alpha) << 24 | uint32_t(c.red << 16 | c.green << 8 | c.blue))
    {
    }
    constexpr color(rgb c) noexcept : color(argb(0xff, c.red, c.green, c.blue)) {}
    constexpr value_type get_value() const noexcept { return value; }
    constexpr nvtxColorType_t get_type() const noexcept { return NVTX_COLOR_ARGB; }
};

class category
{
    uint32_t number;

public:
    typedef uint32_t id_type;
    constexpr explicit category(id_type id) noexcept : number(id) {}
    constexpr id_type get_id() const noexcept { return number; }
};

template <class Domain = domain::global> struct named_category_in final : category {
    named_category_in(id_type id, const char *) noexcept : category(id) {}
    named_category_in(id_type id, const wchar_t *) noexcept : category(id) {}
    template <class Category> static const named_category_in &get() noexcept
    {
        static const named_category_in only(Category::id, Category::name);
        return only;
    }
};

/* It points to the text, so it cannot be made of a temporary string. */
class message
{
    nvtxMessageType_t type;
    nvtxMessageValue_t value;

public:
    typedef nvtxMessageValue_t value_type;
    constexpr message(nvtxMessageType_t kind, value_type content) noexcept
        : type(kind), value(content)
    {
    }
    constexpr message(const char *text) noexcept : type(NVTX_MESSAGE_TYPE_ASCII), value{text} {}
    message(const wchar_t *text) noexcept : type(NVTX_MESSAGE_TYPE_UNICODE)
    {
        value.unicode = text;
    }
    message(nvtxStringHandle_t text) noexcept : type(NVTX_MESSAGE_TYPE_REGISTERED)
    {
        value.registered = text;
    }
    template <class Domain>
    message(const registered_string_in<Domain> &text) noexcept : message(text.get_handle())
    {
    }
    template <class Character>
    message(const std::basic_string<Character> &text) noexcept : message(text.c_str())
    {
    }
    template <class Character> message(std::basic_string<Character> &&) = delete;
    constexpr value_type get_value() const noexcept { return value; }
    constexpr nvtxMessageType_t get_type() const noexcept { return type; }
};

class payload
{
    nvtxPayloadType_t type;
    nvtxEventAttributes_t::payload_t value;

public:
    typedef nvtxEventAttributes_t::payload_t value_type;
    constexpr payload(nvtxPayloadType_t kind, value_type content) noexcept
        : type(kind), value(content)
    {
    }
#define __PTXCC_PAYLOAD(Type, kind, member)                                                        \
    explicit payload(Type x) noexcept : type(NVTX_PAYLOAD_TYPE_##kind), value()                    \
    {                                                                                              \
        value.member = x;                                                                          \
    }
    __PTXCC_PAYLOAD(int64_t, INT64, llValue)
    __PTXCC_PAYLOAD(int32_t, INT32, iValue)
    __PTXCC_PAYLOAD(uint64_t, UNSIGNED_INT64, ullValue)
    __PTXCC_PAYLOAD(uint32_t, UNSIGNED_INT32, uiValue)
    __PTXCC_PAYLOAD(float, FLOAT, fValue)
    __PTXCC_PAYLOAD(double, DOUBLE, dValue)
    constexpr value_type get_value() const noexcept { return value; }
    constexpr nvtxPayloadType_t get_type() const noexcept { return type; }
};

/* Made of those parts, in any order. Of two parts of one kind, the first counts. */
class event_attributes
{
    nvtxEventAttributes_t all;

public:
    typedef nvtxEventAttributes_t value_type;
    constexpr event_attributes() noexcept
        : all{NVTX_VERSION, NVTX_EVENT_ATTRIB_STRUCT_SIZE, 0, 0, 0, 0, 0, {}, 0, {}}
    {
    }
    template <class... Rest>
    explicit event_attributes(const category &part, const Rest &...rest) noexcept
        : event_attributes(rest...)
    {
        all.category = part.get_id();
    }
#define __PTXCC_EVENT_PART(kind)                                                                   \
    template <class... Rest>                                                                       \
    explicit event_attributes(const v1::kind &part, const Rest &...rest) noexcept                  \
        : event_attributes(rest...)                                                                \
    {                                                                                              \
        all.kind = part.get_value();                                                               \
        all.kind##Type = part.get_type();                                                          \
    }
    __PTXCC_EVENT_PART(color)
    __PTXCC_EVENT_PART(payload)
    __PTXCC_EVENT_PART(message)
    constexpr const value_type *get() const noexcept { return &all; }
};

typedef registered_string_in<> registered_string;
typedef named_category_in<> named_category;

} // namespace v1
} // namespace nvtx3

#endif
