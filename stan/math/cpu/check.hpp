// Applies one rule to every scalar in a container, for functions that have no element formula.
#pragma once

#include <stan/math/cpu/arrays.hpp>
#include <stan/math/tape/var_matrix.hpp>

#include <string>

namespace gemel {

// A name such as "x[2][3]", which is only spelt out for an error.
struct Path {
  const char* name;
  const Path* outer = nullptr;
  std::size_t index = 0;

  Path(const char* root) : name(root) {}  // NOLINT(google-explicit-constructor)
  Path(const Path& array, std::size_t i) : name(array.name), outer(&array), index(i) {}

  std::string text() const {
    return outer == nullptr ? name
                            : subscripted(outer->text().c_str(), {static_cast<Index>(index)});
  }
};

// A function from a column-major index to the plain value there. It reads x in place if it can.
template <class T>
auto value_reader(const T& x) {
  if constexpr (Real<T>) {
    return [value = plain_value(x)](Index) { return value; };
  } else if constexpr (VarMatrix<T> || HoldsVarSpan<T> || std::is_same_v<T, VarSpan>) {
    return [data = span_of(x).data](Index i) { return data[i]; };
  } else if constexpr (InstanceOf<T, Span>) {
    return [data = x.data](Index i) { return plain_value(data[i]); };
  } else {
    return value_reader(elements_of(x));
  }
}

// Throws std::domain_error at the first value that breaks the rule. A rule with a second argument
// takes it from `other`: a scalar, or a container shaped like x.
template <class Test, class X, class... Other>
void check_rule(const char* function, const Path& name, const Rule<Test>& rule, const X& x,
                const Other&... other) {
  if constexpr (NestedArray<X>) {
    const std::size_t size = outer_size(function, x, other...);
    for (std::size_t i = 0; i < size; ++i) {
      check_rule(function, {name, i}, rule, x[i], outer_element<rank<X>>(other, i)...);
    }
  } else {
    const Scratch<!(Real<X> && ... && Real<Other>)> scratch;
    const Index count = std::max({Index{Real<X>}, size_of(x), size_of(other)...});
    for (const Index size : {size_of(x), size_of(other)...}) {
      if (size >= 0 && size != count) {
        refuse_sizes(function, name.text().c_str(), size_of(x), "its bound",
                     std::max({Index{0}, size_of(other)...}));
      }
    }
    const auto scan = [&](auto value, auto... bound) {
      int broken = 0;
      for (Index i = 0; i < count; ++i) {
        broken |= !rule.test(value(i), bound(i)...);
      }
      for (Index i = 0; broken != 0 && i < count; ++i) {
        if (!rule.test(value(i), bound(i)...)) {
          Position where{Real<X> ? -1 : i};
          if constexpr (Matrix<X>) {
            where = {i % x.rows(), i / x.rows()};
          }
          reject_value(function, name.text().c_str(), where, value(i), rule.wording, bound(i)...);
        }
      }
    };
    scan(value_reader(x), value_reader(other)...);
  }
}

inline void check_has_elements(const char* function, const Path& name, Index size) {
  if (size == 0) [[unlikely]] {
    refuse_argument(function, name.text().c_str(), "is empty, but must have an element!");
  }
}

}  // namespace gemel
