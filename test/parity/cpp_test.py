"""The reader of C++: tokens, definitions and name lookup."""

import pytest

from parity.cpp.index import Index
from parity.cpp.lexer import canonical, tokenize
from parity.cpp.parser import parse


def words(text):
    return canonical(tokenize(text))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("1'000'000 + 'a' // it's", ["1'000'000", "+", "'a'"]),
        ("0x1.8p-3-1e+5", ["0x1.8p-3", "-", "1e+5"]),
        ('"a // b" /* " */ \'"\'', ['"a // b"', "'\"'"]),
        ('u8R"x( )" } )x" y', ['u8R"x( )" } )x"', "y"]),
        ("a // b \\\n c \n d", ["a", "d"]),
        ("#define A /* \n */ { \\\n 1\nb", ["#define A /* \n */ { \\\n 1", "b"]),
        ("a<=>b->*c...", ["a", "<=>", "b", "->*", "c", "..."]),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("A<B<C>>", "A < B<C> >", True),
        ('f("ab")', 'f("a"\n "b")', True),
        ("#define A(x) x+#x", "#  define A(x) \\\n x + #x // why", True),
        ('R"(a=1; // one\n)"', 'R"cl( a = 1 ; )cl"', True),
        ('R"(a = 1;)"', 'R"(a = 2;)"', False),
        ('R"(#define A 1\n+ 2;)"', 'R"(#define A 1 + 2;)"', False),
        ('R"(see http://a)"', 'R"(see http://b)"', False),
        ('"a b"', '"a  b"', False),
        ("a++ + b", "a + ++b", False),
    ],
)
def test_only_layout_is_ignored(one, other, same):
    assert (words(one) == words(other)) == same


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("template <class T> requires A<T> && (B<T> || C<T>) T f(T x) { return x; }", "function f"),
        ("template <class T> requires requires(T x) { x.a(); } void f(T) {}", "function f"),
        ("void f(auto x) requires requires { x.a(); } { g(); }", "function f"),
        ("template <int n, std::enable_if_t<n < 3>* = nullptr> void f() {}", "function f"),
        ("template <class T = A<(1 > 2)>> auto f() -> B<decltype(g())> {}", "function f"),
        ('[[gnu::cold, deprecated("{")]] decltype(auto) f() noexcept(true) {}', "function f"),
        ("__attribute__((pure)) std::function<int(int)> f() {}", "function f"),
        ("bool operator<(A a, A b) { return true; }", "function operator<"),
        ("int A::operator()(int) const { return 1; }", "function A::operator()"),
        ("A::A(int x) : a_{x}, b_(x), C<int>{} { g(); }", "function A::A"),
        ("template <class T> A<T>::~A() {}", "function A::A"),
        ("void f() try { g(); } catch (A) { } catch (...) { }", "function f"),
        ("API int f(int x) noexcept BODY(f)", "function f"),
        ("STAMP(f)", "function f"),
        ("void f() {\n#if A\n if (a) {\n#else\n if (b) {\n#endif\n } }", "function f"),
        ("template <class T> concept A = requires(T x) { { x.a() } -> B; };", "concept A"),
        ("struct alignas(8) A final : decltype(g()) { void f() {} };", "type A"),
        ("template <class T> struct A<T*, B<T>> { };", "type A"),
        ("enum class A : char { a, b };", "type A"),
        ("typedef struct { int a; } A;", "type A"),
        ("template <class T> using A = B<T>;", "alias A"),
        ("using b::A;", "alias A"),
        ("inline constexpr auto f = [](auto x) { return x; };", "variable f"),
        ("constexpr double a[]{1, 2};", "variable a"),
        ("int (*f)(int) = g;", "variable f"),
        ('const Kernel k("name", source);', "declaration k"),
        ('extern "C" { int f() { return 1; } }', "function f"),
        ("namespace a::b { inline namespace v { namespace { int f() {} } } }", "function a::b::f"),
    ],
)
def test_a_definition_ends_where_the_next_starts(text, expected):
    found = parse("a.hpp", f"struct Ahead;\nstatic_assert(1 < 2);\n{text}\ninline void last() {{}}")
    assert [f"{d.kind} {d}" for d in found] == [expected, "function last"]
    assert found[0].location[1:] == (3, 3 + text.count("\n"))
    assert found[1].tokens[0] == "inline"


def test_a_file_cut_anywhere_is_still_read():
    text = """namespace a { template <class T> requires requires(T x) { x; } && B<T>
    struct C : D { enum E { e }; }; int operator()(int) { R"(;)"; } using namespace b; } }"""
    for end in range(len(text)):
        index = Index({"a.hpp": "int first() { return 1; }\n" + text[:end]})
        everything = [d for named in index.by_name.values() for d in named]
        assert index.named("first")[0] in index.reach(everything, lambda _: True)


LIBRARY = """
#define TWICE(x) (2 * scale(x))
double scale(double);
namespace lib {
constexpr double limit = 1;
enum Mode { fast, slow };
int size(int) { return 0; }
struct Box { int size() const; };
int Box::size() const { return 1; }
namespace inner { int size(int) { return 2; } int pick(char) { return 3; } }
}
namespace other { int pick(int) { return 4; } int far() { return 5; } }
"""


@pytest.mark.parametrize(
    ("definition", "expected"),
    [
        ("int f() { return size(1); }", {"lib::size"}),
        ("int f() { return inner::size(1); }", {"lib::inner::size"}),
        ("int f() { using inner::size; return size(1); }", {"lib::inner::size"}),
        ("int f(auto x) { return x.size() + x->size() + std::size(x); }", set()),
        ("int f(int size) { std::vector<int> limit; return size + limit[0]; }", set()),
        ("int f() { { int size = 1; } return size(1); }", {"lib::size"}),
        ("int f() { g([](int size) { return size; }); return size(1); }", {"lib::size"}),
        ("double f(double x) { return x * limit; }", {"lib::limit"}),
        ("bool f(double x) { return 0 < x && x > limit; }", {"lib::limit"}),
        ("int f(auto x) { return pick(x); }", {"lib::inner::pick"}),
        ("int f() { return slow; }", {"lib::Mode"}),
        ("int f() { return TWICE(1); }", {"TWICE", "scale"}),
        ("auto f() -> Box { return {}; }", {"lib::Box", "lib::Box::size"}),
        ("using namespace other; int f() { return far(); }", {"other::far"}),
        ("namespace o = other; int f() { return o::far(); }", {"other::far"}),
        ("int f() { using namespace other; return far(); }", {"other::far"}),
        ("struct f { int g() { return size(); } int size() { return 1; } };", set()),
    ],
)
def test_lookup(definition, expected):
    index = Index({"a.hpp": LIBRARY, "b.hpp": f"namespace lib {{ {definition} }}"})
    reached = index.reach(index.named("lib::f"), lambda _: True)
    assert {str(d) for d in reached} == {"lib::f", *expected}


def test_a_condition_counts_but_an_include_guard_does_not():
    def digest(text):
        return parse("a.hpp", text)[-1].digest

    assert digest("int a;") == digest("#ifndef G\n#define G\nint a;\n#endif")
    assert digest("#if A\nint a;\n#endif") != digest("#if B\nint a;\n#endif")
    assert digest("#if A\nint a;\n#endif") != digest("#if A\n#else\nint a;\n#endif")
