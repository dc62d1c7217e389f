// Name expressions, and the symbols that they are lowered to.
// RUN: check_nvrtc %s
#include "rtc.h"

const char source[] = R"(
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <class...> using void_t = void;
template <class T> struct Traits {
    typedef T type, *pointer;
    static const int size = 4;
    struct In { typedef T type; static const int size = 1; };
    template <class U> struct Rebind { typedef U other; };
};
template <class T> using Pointer = typename Traits<T>::pointer;
template <class T, int N> struct Array { T items[N]; };
enum class Mode { A, B };
namespace ns {
struct Policy { typedef int Params; static const int N = 3; template <class T> struct Of { typedef T type; static const int N = 1; }; };
template <class T> constexpr bool is_good = true;
constexpr int C = 4;
__device__ constexpr int twice(int x) { return 2 * x; }
__constant__ float weights[4];
template <class T> __global__ void inner(typename Traits<T>::type *, Array<T, Policy::Of<T>::N>) {}
}

__global__ void plain(int) {}
extern "C" __global__ void c_name() {}
static __global__ void hidden() {}
__global__ void overloaded(int) {}
__global__ void overloaded(float) {}
__device__ int helper() { return 1; }
__device__ int counter;
static __device__ const int limit = 1;
constexpr int constant = 2;
__managed__ int managed;
__shared__ int shared;
template <class T> __device__ T each;
#define SIMPLE(type) simple<type>

template <class T> __global__ void simple(T *) {}
template <Mode, bool, char, unsigned long, auto, int (*)()> __global__ void values() {}
template <class T> __global__ void member(typename T::Params, typename T::template Of<int>::type) {}
template <class T> __global__ void traits(typename Traits<T>::type, const Pointer<T>, Pointer<const T>, typename Traits<T>::In::type *, typename Traits<T>::template Rebind<float>::other) {}
template <int N> __global__ void sums(Array<float, N + 1>, Array<float, N + 1> *, Array<int, -N + 9 * ns::C>, Array<int, (N > 1 ? N : 1u)>, Array<int, ns::twice(N)>, int (*)[N * 2]) {}
template <class T> __global__ void sizes(Array<char, sizeof(T) / alignof(T)>, Array<char, static_cast<int>(Traits<T>::size)>, Array<char, int(T::N)>, Array<char, T::template Of<int>::N>, Array<char, Traits<T>::In::size>) {}
template <class T> __global__ enable_if_t<(sizeof(T) > 2) && ns::is_good<T>> wide(T) {}
template <class T> __global__ void_t<typename T::Params> detected(Array<int, ns::is_good<T>>) {}
template <class T> __global__ void typed(const T x, int y, decltype(x + y), decltype(T() * T{1}) *) {}
template <class... T> __global__ void packs(Array<int, sizeof...(T)>, typename Traits<T>::type...) {}
template <template <class> class W, class T> __global__ void wrapped(W<T>, typename W<T>::type) {}
)";

const struct {
    const char *expression, *symbol;
} names[] = {
    {"plain", "_Z5plaini"},
    {"&plain", "_Z5plaini"},
    {"c_name", "c_name"},
    {"hidden", "_Z6hiddenv"},
    {"(void (*)(int))overloaded", "_Z10overloadedi"},
    {"static_cast<void (*)(float)>(&overloaded)", "_Z10overloadedf"},
    {"&counter", "counter"},
    {"&limit", "limit"},
    {"&constant", "constant"},
    {"ns::weights", "_ZN2ns7weightsE"},
    {"&each<int>", "_Z4eachIiE"},
    {"simple<int>", "_Z6simpleIiEvPT_"},
    {"&simple<const ns::Policy *>", "_Z6simpleIPKN2ns6PolicyEEvPT_"},
    {"SIMPLE(char)", "_Z6simpleIcEvPT_"},
    {"values<Mode::B, true, 65, 7, 3L, helper>",
     "_Z6valuesIL4Mode1ELb1ELc65ELm7ELl3EXadL_Z6helpervEEEvv"},
    {"member<ns::Policy>", "_Z6memberIN2ns6PolicyEEvNT_6ParamsENS2_2OfIiE4typeE"},
    {"traits<int>", "_Z6traitsIiEvN6TraitsIT_E4typeENS2_7pointerENS0_IKS1_E7pointerEPNS2_"
                    "2In4typeENS2_6RebindIfE5otherE"},
    {"sums<3>", "_Z4sumsILi3EEv5ArrayIfXplT_Li1EEEPS1_S0_IiXplngT_mlLi9ELi4EEES0_IiXqugtT_Li1ET_"
                "Lj1EEES0_IiXclsr2nsE5twiceT_EEEPAmlT_Li2E_i"},
    {"sizes<ns::Policy>",
     "_Z5sizesIN2ns6PolicyEEv5ArrayIcXdvstT_atS3_EES2_IcXscisr6TraitsIS3_EE4sizeEES2_IcXcvisrS3_"
     "1NEES2_IcXsrNS3_2OfIiEE1NEES2_IcXsr6TraitsIS3_E2InE4sizeEE"},
    {"wide<int>", "_Z4wideIiEN9enable_ifIXaagtstT_Li2EL_ZN2ns7is_goodEEEvE4typeES1_"},
    {"detected<ns::Policy>", "_Z8detectedIN2ns6PolicyEEv5ArrayIiL_ZNS0_7is_goodEEE"},
    {"typed<int>", "_Z5typedIiEvT_iDTplfL0pK_fL0p0_EPDTmlcvS0__EtlS0_Li1EEE"},
    {"packs<int, float>", "_Z5packsIJifEEv5ArrayIiXsZT_EEDpN6TraitsIT_E4typeE"},
    {"wrapped<Traits, int>", "_Z7wrappedI6TraitsiEvT_IT0_ENS3_4typeE"},
    {"ns::inner<int>", "_ZN2ns5innerIiEEvPN6TraitsIT_E4typeE5ArrayIS2_Xsr2ns6Policy2OfIS2_EE1NEE"},
};

static void test_symbols()
{
    Words expressions;
    for (auto &name : names)
        expressions.push_back(name.expression);
    Compiled compiled = accepts(source, {}, expressions);
    for (size_t i = 0; i < expressions.size(); i++)
        expect(compiled.names[i] == names[i].symbol && has(compiled.ptx, names[i].symbol),
               std::string(expressions[i]) + " is " + compiled.names[i], __LINE__);
    CHECK(!has(accepts(source).ptx, "simple"));

    /* No expression is needed for an explicit instantiation. */
    std::string ptx =
        accepts(source + std::string("template __global__ void wide<long>(long);\ntemplate <> "
                                     "__global__ void simple(short *) {}"))
            .ptx;
    CHECK(has(ptx, ".entry _Z4wideIlEN9enable_if") && has(ptx, ".entry _Z6simpleIsEvPT_"));

    /* A private name is each compiler's own choice. */
    CHECK(run(accepts("namespace { template <int N> __global__ void k(int *out) { *out = N; } }",
                      {"-rdc=true"}, {"k<6 * 7>"}))[0] == 42);
}

static void test_mistakes()
{
    const char *const mistakes[][2] = {
        {"missing", "'missing' is not declared"},
        {"simple<Missing>", "'Missing'"},
        {"simple", "'simple' needs template arguments"},
        {"simple<int, int>", "too many"},
        {"wide<char>", "type"},
        {"simple<int", "error"},
        {"plain(", "error"},
        {"plain;", "error"},
        {"", "expected an expression"},
        {"overloaded", "'overloaded' is overloaded"},
        {"&overloaded", "'overloaded' is overloaded"},
        {"helper", "'helper' is not a __global__ function"},
        {"counter", "put '&' before"},
        {"&ns::weights[1]", "of a whole variable"},
        {"1", "must be the address"},
        {"nullptr", "must be the address"},
        {"&managed", "__managed__"},
        {"&shared", "__shared__"},
        {"&threadIdx", "error"},
    };
    for (auto &mistake : mistakes)
        refuses(mistake[1], source, {"-w"}, {"plain", mistake[0]});
    refuses("has no members", "template <class T> __global__ void k(T t) { t.x = 1; }", {},
            {"k<int>"});
}

int main()
{
    test_symbols();
    test_mistakes();
    return verdict();
}
