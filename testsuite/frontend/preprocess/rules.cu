// clang-format off
// The rules of expansion and of conditions. g++ must agree, in ISO's dialect and in GNU's.
// RUN: ptxcc -w -E -Xcompiler -P %s | sed -n '/^begin/,$p' | FileCheck %s
// RUN: %S/compare %s && %S/compare -std=c++20 %s
begin
#define STR(...) #__VA_ARGS__
#define XSTR(...) STR(__VA_ARGS__)
#define CAT(a, b) a##b
#define XCAT(a, b) CAT(a, b)
#define ID(x) x
#define NOTHING

// Rescanning, and names that are painted blue.
#define again again + 1
#define ping pong
#define pong ping
#define step(x) x + next
#define next(x) step(x)
#define OPEN ID(
again; ID(again); ping; step(1)(2); OPEN 3); ID(ID)(4);
// CHECK: again + 1; again + 1; ping; 1 + 2 + next; 3; ID(4);
#define LATER(m) m NOTHING
#define TWO() 2
LATER(TWO)(); ID(LATER(TWO)()); TWO; TWO NOTHING ();
// CHECK-NEXT: TWO (); 2; TWO; TWO ();

// Stringising.
STR( a  +	/* gone */ b ); STR("q\n" '"'); STR(again); XSTR(again); STR(); STR(a, b); XSTR(<NOTHING NOTHING>);
// CHECK-NEXT: "a + b"; "\"q\\n\" '\"'"; "again"; "again + 1"; ""; "a, b"; "< >";
XSTR((ID(NOTHING x))); XSTR(ID(x NOTHING)y); STR(R"(\)");
// CHECK-NEXT: "( x)"; "x y"; "R\"(\\)\"";

// Pasting.
#define CAT3(a, b, c) a ## b ## c
#define xy found
CAT(x, y); CAT(, y); CAT(x,); [CAT(,)]; CAT3(1, , 3); CAT(<, <=); CAT(L, "w"); CAT(1, e); CAT(a b, c d); CAT("s", _t);
// CHECK-NEXT: found; y; x; []; 13; <<=; L"w"; 1e; a bc d; "s"_t;
#define MINUS -
-MINUS; ID(+)+; ID(a)ID(b); ID(/)ID(*); ID(1)ID(.);
// CHECK-NEXT: - -; + +; a b; / *; 1 .;

// Variadic macros.
#define SAY(format, ...) say(format, ##__VA_ARGS__)
#define NAMED(format, rest...) say(format, rest)
#define MAYBE(a, ...) [a __VA_OPT__(, __VA_ARGS__)]
#define GLUED(a, ...) a##__VA_OPT__(b c)##d #__VA_OPT__(e a)
SAY(1); SAY(1,); SAY(1, 2, (3, 4)); NAMED(1, 2, 3); MAYBE(1); MAYBE(1, NOTHING); MAYBE(1, 2); GLUED(z); GLUED(z, 1);
// CHECK-NEXT: say(1); say(1,); say(1, 2, (3, 4)); say(1, 2, 3); [1 ]; [1 ]; [1 , 2]; zd ""; zb cd "e z";

// Lines.
#def\
ine SPLIT sp\
lit
SPLIT /* a
*/ ID(
#ifdef SPLIT
taken
#else
left
#endif
) __COUNTER__ __COUNTER__ __INCLUDE_LEVEL__ __FILE_NAME__
// CHECK-NEXT: split
// CHECK-NEXT: taken
// CHECK-NEXT: 0 1 0 "rules.cu"
%:define DIGRAPH(x) %:x
DIGRAPH(<:) a<::b> 1'000'000 0x1p-2 1e+ID(5)
// CHECK-NEXT: "<:" a<::b> 1'000'000 0x1p-2 1e+ID(5)

// Skipped groups.
#if 0
it's no error, nor is #this
#nonsense
/*
#endif */
R"(
#endif
)"
#if 1 / 0
#else
#endif
#elif 1
second
#elif 1 / 0
#else
#endif
// CHECK-NEXT: second

// Conditions.
#define HAS_ID defined(ID)
#if -1 < 0 && !(-1 < 0u) && 0xffffffffffffffff > 0 && (1 ? -1 : 0u) > 0 && -8 >> 1 == -4 && 1 << 63 < 0
#if 7 / -2 == -3 && 7 % -2 == 1 && (0 && 1 / 0) == 0 && (1 || 1 / 0) && (0 ? 1 / 0 : 2) == 2 && (1, 2) == 2
#if 'a' == 97 && '\n' == 10 && L'\x100' == 256 && 'ab' == 24930 && 0b101 == 5 && 010 == 8 && 1'0 == 10
#if true && !false && unknown == 0 && int == 0 && not 0 and (1 bitor 2) == 3 && HAS_ID && defined NOTHING
#if __has_include(<stddef.h>) && !__has_include("absent.h") && __has_include(XSTR(rules.cu))
#if __has_cpp_attribute(nodiscard) >= 201603 && __has_attribute(__packed__) && !__has_attribute(absent)
all_hold
#endif
#endif
#endif
#endif
#endif
#endif
// CHECK-NEXT: all_hold

// Pragmas.
#pragma push_macro("xy")
#undef xy
xy
#pragma pop_macro("xy")
xy ID(_Pragma("unroll 4")) end
// CHECK-NEXT: xy
// CHECK-NEXT: found
// CHECK-NEXT: #pragma unroll 4
// CHECK-NEXT: end
#line 500 "else\\where"
__LINE__ __FILE__
// CHECK-NEXT: 500 "else\\where"
