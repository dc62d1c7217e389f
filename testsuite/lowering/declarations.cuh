// Things whose names are worth comparing. A C++ compiler can read this once CUDA's words are gone.
struct Point {
    float x, y;
};
typedef struct {
    int value;
} Unnamed;
enum Colour { RED, GREEN };
enum class Side : short { LEFT = -1, RIGHT = 1 };
union Word {
    int i;
    float f;
};
template <class T, int N> struct Array {
    T items[N];
    struct Cursor {
        int at;
    };
};
template <class... Ts> struct List {
};
template <template <class, int> class Container> struct Holder {
};
struct __attribute__((abi_tag("v2"))) Tagged {
};

namespace outer
{
namespace inner
{
struct Deep {
};
} // namespace inner
inline namespace v1
{
struct Versioned {
};
} // namespace v1
} // namespace outer
namespace std
{
template <class T> struct ours {
};
struct plain {
};
} // namespace std

__device__ int counter;
static __device__ int private_counter;
__constant__ const float weights[2] = {1, 2};
extern __device__ const int exported = 4;
namespace outer
{
__device__ int counter;
static __device__ int hidden;
extern "C" {
__device__ int bare;
}
} // namespace outer
namespace
{
__device__ int unnamed_counter;
}
template <class T> __device__ T per_type;

__global__ void nothing() {}
__global__ void basics(bool, char, signed char, unsigned char, short, unsigned short, int, unsigned,
                       long, unsigned long, long long, unsigned long long, float, double, wchar_t,
                       char16_t, char32_t, decltype(nullptr))
{
}
__global__ void repeats(float *, const float *, float *, const float *, float **,
                        const float *const *)
{
}
__global__ void qualifiers(const int, volatile int *, const volatile int *, int *__restrict__,
                           int *__restrict__ *)
{
}
__global__ void arrays(int a[], int b[2][3], const int (*c)[3], int (*d)[]) {}
__global__ void functions(int (*)(int, int), void (*)(), int (**)(int, int),
                          void (*)(const char *, ...))
{
}
__global__ void tags(Point, Point *, Unnamed, Colour, Side, Word, Tagged, Tagged *) {}
__global__ void nested(outer::inner::Deep, outer::inner::Deep *, outer::Versioned) {}
__global__ void templates(Array<int, 3>, Array<Array<int, 3>, 2>, Array<int, 3>::Cursor, List<>,
                          List<int, Point, List<Point>>, Holder<Array>)
{
}
__global__ void standard(std::ours<int>, std::ours<std::plain>, std::plain *) {}
__global__ void many(char *, short *, int *, long *, float *, double *, bool *, void *, unsigned *,
                     char **, short **, int **, long **, long ***, long ***)
{
}
extern "C" __global__ void with_c_linkage(int) {}
namespace outer
{
namespace inner
{
__global__ void kernel(Deep, Versioned, Point) {}
} // namespace inner
} // namespace outer
static __global__ void private_kernel(int) {}
namespace
{
struct Secret {
};
__global__ void unnamed_kernel(Secret, Secret *) {}
} // namespace

struct Shape {
    __device__ Shape(int);
    __device__ ~Shape();
    __device__ int area() const;
    __device__ int moved() &&;
    __device__ static void make(Shape &, const Shape &, Shape &&);
    __device__ Shape &operator+=(const Shape &);
    __device__ int operator-() const;
    __device__ int operator-(int) const;
    __device__ int operator[](int) volatile;
    __device__ operator const char *() const;
    template <class T> __device__ T as(T *) { return T(); }
};
__device__ Shape::Shape(int) {}
__device__ Shape::~Shape() {}
__device__ int Shape::area() const
{
    return 0;
}
__device__ int Shape::moved() &&
{
    return 0;
}
__device__ void Shape::make(Shape &, const Shape &, Shape &&) {}
__device__ Shape &Shape::operator+=(const Shape &)
{
    return *this;
}
__device__ int Shape::operator-() const
{
    return 0;
}
__device__ int Shape::operator-(int) const
{
    return 0;
}
__device__ int Shape::operator[](int) volatile
{
    return 0;
}
__device__ Shape::operator const char *() const
{
    return 0;
}
__device__ int operator*(Point, Point)
{
    return 0;
}
__device__ int operator"" _units(unsigned long long)
{
    return 0;
}

template <class T> __device__ T twice(T, const T &)
{
    return T();
}
template <class T, int N> __device__ void sized(T (&)[N], Array<T, N> *) {}
template <class... Ts> __device__ void spread(int, Ts...) {}
template <Side S, bool B, long L, char C> __device__ void values() {}
template <int (*F)(Point, Point), int *P> __device__ void addresses() {}
template <class T> static __device__ void private_template(T) {}
template <class T> struct Box {
    __device__ void put(T, Box *) {}
    template <class U> __device__ void mix(T, U) {}
};

__device__ int user(Shape &shape)
{
    static int calls;
    struct Local {
        __device__ int get(Local *) { return 1; }
    } local;
    int items[4];
    sized(items, (Array<int, 4> *)0);
    spread(1, 2.0, &local, items);
    values<Side::LEFT, true, -5, 'a'>();
    addresses<operator*, &counter>();
    private_template(1);
    Box<Point>().put(Point(), 0);
    Box<int>().mix(1, Point());
    auto lambda = [](int x) { return x; };
    return calls++ + twice(1, 2) + shape.as(&counter) + local.get(0) + lambda(1) + private_counter +
           outer::hidden + unnamed_counter + per_type<short> + (int)weights[calls];
}
