// Instantiates a function for each mix of scalar and vector, data and parameter, and back end.
//
//   GEMEL_TEST_FUNCTION(log1m_exp, double);
//   GEMEL_TEST_DENSITY(poisson_lpmf, int, double);
//   GEMEL_TEST_LOG_CDF(gamma_lcdf, double, double, double);
//   GEMEL_TEST_CDF(gamma_cdf, double, double, double);
#pragma once

#include <stan/math/names/bind.hpp>
#include <stan/math/tape/control.hpp>
#include <test/support/subject.hpp>

#ifdef STAN_OPENCL
#include <stan/math/opencl/drivers.hpp>
#endif

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

namespace gemel::test {

// One argument, in the type that a mix gives it.
template <class S, bool vector>
struct Argument {
  std::vector<S> elements;

  explicit Argument(const std::vector<double>& column) {
    for (std::size_t i = 0; i < (vector ? column.size() : 1); ++i) {
      elements.push_back(static_cast<S>(column[i]));
    }
  }

  template <Mode mode>
  auto passed() const {
    if constexpr (!vector) {
      return elements[0];
#ifdef STAN_OPENCL
    } else if constexpr (mode == Mode::device) {
      return stan::math::to_matrix_cl(elements);
#endif
    } else {
      return elements;
    }
  }
};

template <class T>
auto as_list(const T& result) {
  if constexpr (Real<T>) {
    return std::vector<ResultScalar<T>>{static_cast<ResultScalar<T>>(result)};
#ifdef STAN_OPENCL
  } else if constexpr (OnDevice<T>) {
    return listed(stan::math::from_matrix_cl(result));
#endif
  } else {
    return std::vector<ResultScalar<T>>(result.begin(), result.end());
  }
}

template <class S, class T, bool vector>
std::vector<S>* elements_if(Argument<T, vector>& argument) {
  if constexpr (std::is_same_v<S, T>) {
    return &argument.elements;
  } else {
    return nullptr;
  }
}

template <class S>
using Inputs = std::vector<std::vector<S>*>;
template <class S>
using Evaluate = std::function<std::vector<S>()>;

// The values, and the derivatives that each scalar type gives. A data argument's input is null.
Answer differentiate(const Evaluate<double>& evaluate, const Inputs<double>& inputs);
Answer differentiate(const Evaluate<var>& evaluate, const Inputs<var>& inputs);
Answer differentiate(const Evaluate<Dual<double>>& evaluate, const Inputs<Dual<double>>& inputs);
Answer differentiate(const Evaluate<Dual<var>>& evaluate, const Inputs<Dual<var>>& inputs);

template <class F, Mix mix, class... T>
Answer call_mix(const Columns& columns) {
  using S = std::conditional_t<
      mix.active == 0, double,
      std::conditional_t<mix.mode == Mode::forward, Dual<double>,
                         std::conditional_t<mix.mode == Mode::second_order, Dual<var>, var>>>;
  const stan::math::nested_rev_autodiff scope;
  return with_indices<sizeof...(T)>([&](auto... i) {
    auto args = bundle(
        Argument<std::conditional_t<contains(mix.active, i), S, T>, contains(mix.vectors, i)>(
            columns[i])...);
    const Evaluate<S> evaluate = [&] {
      const auto values = as_list(F{}(std::bool_constant<mix.mode == Mode::propto>{},
                                      get<i>(args).template passed<mix.mode>()...));
      return std::vector<S>(values.begin(), values.end());
    };
    return differentiate(evaluate, Inputs<S>{elements_if<S>(get<i>(args))...});
  });
}

struct Mixes {
  std::array<Mix, 1100> list{};
  std::size_t count = 0;

  constexpr void add(Mix mix) {
    for (std::size_t i = 0; i < count; ++i) {
      if (list[i].mode == mix.mode && list[i].vectors == mix.vectors &&
          list[i].active == mix.active) {
        return;
      }
    }
    list[count++] = mix;
  }
};

// Six mixes give every pair of choices all four of its settings: each choice is on in a different
// three of the last five. GEMEL_FULL_CROSS takes every mix instead.
constexpr Mixes mixes_for(Kind kind, std::size_t arity, ArgSet reals) {
  constexpr std::array<unsigned, 10> on_in{0b00111, 0b11001, 0b01011, 0b10101, 0b01101,
                                           0b10011, 0b01110, 0b10110, 0b11010, 0b11100};
  const ArgSet every = (1U << arity) - 1;
  Mixes mixes;
  mixes.add({Mode::reverse, 0, 0});
  mixes.add({Mode::reverse, 0, reals});
  mixes.add({Mode::reverse, every, reals});
#ifdef __clang_analyzer__
  // clang-tidy would read each formula again for each mix. Short densities reach every driver.
  if (kind != Kind::density || arity > 2) {
    return mixes;
  }
#endif
  for (std::size_t row = 0; row < 5; ++row) {
    Mix mix{Mode::reverse, 0, 0};
    for (std::size_t i = 0; i < arity; ++i) {
      mix.vectors |= ((on_in[2 * i % 10] >> row) & 1U) << i;
      mix.active |= (((on_in[(2 * i + 1) % 10] >> row) & 1U) << i) & reals;
    }
    mixes.add(mix);
  }
#ifdef GEMEL_FULL_CROSS
  for (ArgSet vectors = 0; vectors <= every; ++vectors) {
    for (ArgSet active = 0; active <= every; ++active) {
      mixes.add({Mode::reverse, vectors, active & reals});
    }
  }
#endif
  if (reals != 0) {
    mixes.add({Mode::forward, 0, reals});
    mixes.add({Mode::second_order, 0, reals});
  }
  if (kind == Kind::density) {
    mixes.add({Mode::propto, 0, 0});
    mixes.add({Mode::propto, 1, reals & ~1U});
  }
  mixes.add({Mode::reverse, 1, arity > 1 ? reals & ~1U : reals});
#ifdef STAN_OPENCL
  mixes.add({Mode::device, every, reals});
  mixes.add({Mode::device, 1, arity > 1 ? reals & ~1U : reals});
#endif
  return mixes;
}

template <Kind kind, class... T>
inline constexpr Mixes mixes_of = mixes_for(kind, sizeof...(T), arg_set(!Integer<T>...));

template <Kind kind, class... T, class F>
bool register_function(const char* name, F) {
  return with_indices<mixes_of<kind, T...>.count>([&](auto... k) {
    return register_subject({name,
                             kind,
                             sizeof...(T),
                             arg_set(!Integer<T>...),
                             {Variant{mixes_of<kind, T...>.list[k],
                                      call_mix<F, mixes_of<kind, T...>.list[k], T...>}...}});
  });
}

}  // namespace gemel::test

#define GEMEL_TEST_SUBJECT(name, kind, call, ...)                           \
  const bool name##_is_registered =                                         \
      gemel::test::register_function<gemel::test::Kind::kind, __VA_ARGS__>( \
          #name,                                                            \
          []([[maybe_unused]] auto propto, const auto&... x) { return stan::math::call(x...); })

#define GEMEL_TEST_FUNCTION(name, ...) GEMEL_TEST_SUBJECT(name, function, name, __VA_ARGS__)
#define GEMEL_TEST_LOG_CDF(name, ...) GEMEL_TEST_SUBJECT(name, log_cdf, name, __VA_ARGS__)
#define GEMEL_TEST_CDF(name, ...) GEMEL_TEST_SUBJECT(name, cdf, name, __VA_ARGS__)
#define GEMEL_TEST_DENSITY(name, ...) \
  GEMEL_TEST_SUBJECT(name, density, name<decltype(propto)::value>, __VA_ARGS__)
