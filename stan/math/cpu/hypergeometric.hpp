// The driver for pFq, whose number of arguments is known only at run time.
#pragma once

#include <stan/math/cpu/check.hpp>
#include <stan/math/cpu/scalars.hpp>
#include <stan/math/formulas/functions/hypergeometric_pfq.hpp>

#include <memory>

namespace gemel::host {

// One call. Its arguments are numbered in a row: the p tops, the q bottoms, then z.
struct PfqCall {
  const char* function;
  const double* values;
  std::size_t p;
  std::size_t q;
  ArgSet active;  // of the tops, the bottoms and z

  std::size_t size() const { return p + q + 1; }
  bool is_active(std::size_t i) const { return contains(active, i < p ? 0 : i < p + q ? 1 : 2); }

  // Argument i as nested duals, with one level for each argument to differentiate by.
  auto seeded(std::size_t i) const { return values[i]; }
  template <class... Rest>
  auto seeded(std::size_t i, std::size_t by, Rest... rest) const {
    return dual(seeded(i, rest...), i == by ? 1.0 : 0.0);
  }

  template <class L>
  static double innermost_tangent(const L& x) {
    if constexpr (dual_depth<L> == 0) {
      return x;
    } else {
      return innermost_tangent(x.d_);
    }
  }

  // The function's derivative by these arguments, or with none its value.
  template <class... By>
  double derivative(By... by) const {
    using L = decltype(seeded(0, by...));
    const Scratch scratch;
    const auto shifted = [&](double shift) {
      L* const x = tape.allocate<L>(size());
      for (std::size_t i = 0; i < size(); ++i) {
        std::construct_at(x + i, i < p + q ? seeded(i, by...) + shift : L(1));
      }
      return PfqSeries<L>{{x, p}, {x + p, q + 1}};
    };
    const double found =
        innermost_tangent(shifted(0).with_tangents_of(seeded(p + q, by...), [&](double shift) {
          return generalised_hypergeometric(shifted(shift), values[p + q]);
        }));
    if (!(found <= inf)) {
      reject_result(function, {}, values, size());
    }
    return found;
  }

  // The same as a scalar of type S, where argument(i) is argument i as an S.
  template <class S, class... By>
  S result(const auto& argument, By... by) const {
    if constexpr (Forward<S>) {
      using T = typename S::Scalar;
      const auto inner = [&](std::size_t i) { return argument(i).val_; };
      S found(result<T>(inner, by...), 0.0);
      for (std::size_t i = 0; i < size(); ++i) {
        const T tangent = argument(i).d_;
        if (is_active(i) && (!Arithmetic<T> || plain_value(tangent) != 0)) {
          found.d_ = map<FunctionElement<MultiplyAdd, 3>>(function, result<T>(inner, by..., i),
                                                          tangent, found.d_);
        }
      }
      return found;
    } else if constexpr (Var<S>) {
      var found = derivative(by...);
      for (std::size_t i = 0; i < size(); ++i) {
        if (is_active(i)) {
          found = scalar_result(bundle(found.val(), 1.0, derivative(by..., i)), found, argument(i));
        }
      }
      return found;
    } else {
      return derivative(by...);
    }
  }
};

template <class A, class B, class Z>
ResultScalar<A, B, Z> pfq(const char* function, const Span<A>& a, const Span<B>& b, const Z& z) {
  using S = ResultScalar<A, B, Z>;
  const auto p = static_cast<std::size_t>(a.size());
  const auto q = static_cast<std::size_t>(b.size());
  double* const values = tape.allocate<double>(p + q + 1);
  std::copy_n(values_in(a).data, p, values);
  std::copy_n(values_in(b).data, q, values + p);
  values[p + q] = plain_value(z);

  const bool ends = std::any_of(values, values + p, is_nonpositive_integer<double>);
  const double excess =
      std::accumulate(values + p, values + p + q, 0.0) - std::accumulate(values, values + p, 0.0);
  const double at = values[p + q];
  // DLMF 16.2. The functions 1F0 and 2F1 go on beyond their series.
  const bool converges =
      ends || at == 0 || p <= q ||
      (p == q + 1 && (p <= 2 || abs(at) < 1 || (abs(at) == 1 && excess > (at > 0 ? 0 : -1))));
  if (!converges) {
    reject_value(function, "z", {}, at, "where the series converges");
  }
  const PfqCall call{function, values, p, q, arg_set(Active<A>, Active<B>, Active<Z>)};
  return call.result<S>([&](std::size_t i) {
    return i < p ? widen<S>(a[i]) : i < p + q ? widen<S>(b[i - p]) : widen<S>(z);
  });
}

}  // namespace gemel::host
