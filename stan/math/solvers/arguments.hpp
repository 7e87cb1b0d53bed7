// The arguments that a solver passes on to a user's function, whatever their types.
#pragma once

#include <stan/math/names/values.hpp>
#include <stan/math/support/deep_scalar.hpp>

#include <complex>
#include <tuple>
#include <vector>

namespace gemel {

// A copy of x that owns its elements, with f(s) for each autodiff scalar s, in order.
template <class F, class T>
auto map_active(const F& f, const T& x) {
  if constexpr (Tuple<T>) {
    return std::apply(
        [&](const auto&... e) {
          return std::tuple<decltype(map_active(f, e))...>{map_active(f, e)...};
        },
        x);
  } else if constexpr (!Active<DeepScalar<T>>) {
    return Plain<T>(x);
  } else if constexpr (Real<T>) {
    return f(x);
  } else if constexpr (Complex<T>) {
    const auto real = f(x.real());
    return std::complex<Bare<decltype(real)>>(real, f(x.imag()));
  } else if constexpr (Array<T>) {
    std::vector<decltype(map_active(f, x[0]))> result;
    result.reserve(x.size());
    for (const auto& element : x) {
      result.push_back(map_active(f, element));
    }
    return result;
  } else {
    const Plain<T>& plain = x;
    auto result = container_like<T, decltype(map_active(f, plain.coeff(0)))>(x.rows(), x.cols());
    for (Index i = 0; i < result.size(); ++i) {
      result.data()[i] = map_active(f, plain.coeff(i));
    }
    return result;
  }
}

// A tuple of map_active of each argument. Unless `owning`, data is held by reference.
template <bool owning = false, class F, class... Args>
auto map_arguments(const F& f, const Args&... args) {
  [[maybe_unused]] const auto one = [&]<class T>(const T& x) -> decltype(auto) {
    if constexpr (owning || Active<DeepScalar<T>>) {
      return map_active(f, x);
    } else {
      return stan::math::to_ref(x);
    }
  };
  return std::tuple<decltype(one(args))...>{one(args)...};
}

// Arguments of data and vars, for a function that runs many times in nested scopes. The vars are
// its parameters.
template <bool owning, class... Args>
class HeldArguments {
  struct Collect {
    std::vector<Slot>* slots;
    var operator()(const var& x) const {
      slots->push_back(static_cast<Slot>(x.slot()));
      return x;
    }
  };

  std::vector<Slot> slots_;
  decltype(map_arguments<owning>(Collect{}, std::declval<const Args&>()...)) vars_;
  std::size_t first_ = 0;

  static auto values_of(const decltype(vars_)& vars) {
    const auto value = [](const var& x) { return x.val(); };
    return std::apply([&](const auto&... x) { return map_arguments(value, x...); }, vars);
  }

  decltype(values_of(vars_)) values_ = values_of(vars_);

 public:
  explicit HeldArguments(const Args&... args)
      : vars_(map_arguments<owning>(Collect{&slots_}, args...)) {}
  HeldArguments(const HeldArguments&) = delete;
  HeldArguments& operator=(const HeldArguments&) = delete;

  // Where the caller's variables are.
  Span<Slot> slots() const { return {slots_.data(), std::ssize(slots_)}; }

  const auto& values() const { return values_; }

  // The arguments with their parameters at consecutive slots from `first`. Each scope starts where
  // the last one did, so they seldom have to move.
  const auto& vars_at(std::size_t first) {
    if (std::exchange(first_, first) != first) {
      const auto seat = [&](const var& x) { return var(x.val(), AtSlot{first++}); };
      [[maybe_unused]] const auto move = [&]<class T>(T& x) {
        if constexpr (Active<DeepScalar<T>>) {
          x = map_active(seat, x);
        }
      };
      std::apply([&](auto&... x) { (move(x), ...); }, vars_);
    }
    return vars_;
  }
};

}  // namespace gemel
