// The SIMD loop of the CPU drivers: checks, values and partials in one pass.
#pragma once

#include <stan/math/cpu/call.hpp>
#include <stan/math/lanes/pack.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace gemel {

using host::Pack;

// What the loop reads: a double, or a pointer to doubles or ints.
template <class T>
GEMEL_INLINE auto stream_of(const T& x) {
  if constexpr (Real<T>) {
    return plain_value(x);
  } else if constexpr (std::is_same_v<ScalarOf<T>, int> || std::is_same_v<ScalarOf<T>, double> ||
                       Var<ScalarOf<T>>) {
    return x.data;
  } else {
    double* const copy = tape.allocate<double>(x.size());
    std::copy_n(x.data, x.size(), copy);
    return static_cast<const double*>(copy);
  }
}

template <class S>
using LaneFor = std::conditional_t<std::is_pointer_v<S>, Pack, double>;

template <class S>
GEMEL_INLINE double element_of(S stream, Index i) {
  if constexpr (std::is_pointer_v<S>) {
    return stream[i];
  } else {
    return stream;
  }
}

// Room for a stream that the loop writes.
inline double* new_stream(Index count) {
  return tape.allocate<double>(std::max(count, Pack::width));
}

// Where each entry of the elements' points goes. Entry 0 is the value.
template <std::size_t arity>
struct Results {
  std::array<double*, arity + 1> streams{};  // for the entries that are stored
  Totals<arity> totals{};                    // the other entries are added to these
  Index first_index = 0;                     // of the streams, for error messages
};

namespace detail {

// A stream with fewer elements than a pack, filled up with its last.
template <class S>
struct Padded {
  std::array<std::remove_cv_t<std::remove_pointer_t<S>>, Pack::width> room;

  [[gnu::always_inline]] S of(S stream, Index count) {
    if constexpr (std::is_pointer_v<S>) {
      const auto element = [&](Index j) { return stream[std::min(j, count - 1)]; };
      if constexpr (std::is_same_v<decltype(element(0)), double>) {
        Pack::generate(element).store(room.data());  // whole, or its load would stall
      } else {
        for_indices<Pack::width>([&](auto j) { room[j] = element(j); });
      }
      return room.data();
    } else {
      return stream;
    }
  }
};

template <class S>
GEMEL_INLINE LaneFor<S> load(S stream, Index i) {
  if constexpr (std::is_pointer_v<S>) {
    return Pack::load(stream + i);
  } else {
    return stream;
  }
}

[[gnu::cold, gnu::noinline]] inline Index first_false(host::PackMask mask) {
  const auto flags = pick(mask, 1, 0).elements();
  return std::find(flags.begin(), flags.end(), 0) - flags.begin();
}

// The product of factors 1 + odds. It is kept less its 1, so that tiny odds are not lost.
struct OddsProduct {
  // Small enough that the product of all the elements is finite.
  static constexpr double limit = Pack::width <= 4 ? 1e75 : 1e37;
  Pack excess;

  static auto times(const auto& a, const auto& b) { return (a + b) + a * b; }

  // Takes in a term. If the product grows too large, adds its log and value() to `sum` instead.
  [[gnu::always_inline]] void take(Pack odds, auto value, Pack& sum) {
    const Pack product = times(excess, odds);
    if (all(product < limit)) [[likely]] {
      excess = product;
    } else {
      sum = sum + (value() - host::log1p(std::exchange(excess, 0.0)));
    }
  }

  double rest() const {
    return -host::log1p(fold_elements(excess, [](double a, double b) { return times(a, b); }));
  }
};

template <class E>
concept AppendsOdds = requires { requires E::appends_odds; };

template <class E, Use use, ArgSet vectors, class... S>
concept LeavesLogs = AppendsOdds<E> || requires {
  get<1>(E::template left_log<use, each_element(vectors)>(LaneFor<S>{}...));
};

template <class E, Use use, ArgSet vectors>
auto left_log(const auto& lanes) {
  return unpack(
      [](const auto&... x) { return E::template left_log<use, each_element(vectors)>(x...); },
      lanes);
}

}  // namespace detail

// Evaluates the part of E that varies by element, for count > 0 elements. The entries in `stored`
// go to their streams, which have room for a pack at least, and those in `summed` are added
// to the totals. Those in `constant` are the same for every element, and replace the totals.
//
// The formula is compiled once: the last pack overlaps the one before it, rather than having a
// loop of its own.
template <class E, Use use, ArgSet stored, ArgSet summed, ArgSet constant = 0, class... S>
[[gnu::flatten, gnu::noinline]] void run_elements(const char* function, Index count,
                                                  Results<sizeof...(S)>& results, S... stream) {
  constexpr ArgSet vectors = arg_set(std::is_pointer_v<S>...);
  constexpr std::size_t entries = sizeof...(S) + 1;
  constexpr Index width = Pack::width;
  constexpr bool multiplies = contains(summed, 0) && detail::LeavesLogs<E, use, vectors, S...>;
  constexpr Use loop_use{use.wanted, use.propto, multiplies};
  detail::OddsProduct product;
  Bundle<detail::Padded<S>...> padded;
  if (count < width) {
    with_indices<sizeof...(S)>(
        [&](auto... k) { ((stream = get<k>(padded).of(stream, count)), ...); });
  }
  const auto streams = results.streams;
  const Index last = std::max<Index>(count - width, 0);
  std::array<Pack, entries> sums{};
  Totals<sizeof...(S)> constants{};
  for (Index done = 0; done < count; done += width) {
    const Index i = std::min(done, last);
    const auto lanes = bundle(detail::load(stream, i)...);
    const auto found = unpack(
        [&](const auto&... x) { return checked<E, loop_use, each_element(vectors)>(x...); }, lanes);
    if (!all(host::PackMask(get<0>(found)))) [[unlikely]] {
      const Index bad = i + detail::first_false(get<0>(found));
      reject_element<E>(function, vectors, results.first_index + bad, {element_of(stream, bad)...});
    }
    auto point = widen<Common<decltype(get<1>(found)), Pack>>(get<1>(found));
    for_indices<entries>([&](auto k) {
      if constexpr (contains(stored, k)) {
        get<k>(point).store(streams[k] + i);
      } else if constexpr (contains(constant, k)) {
        constants[k] = get<k>(get<1>(found));
      }
    });
    // Zeroes what belongs to the pack before, or to the padding.
    const auto once = [&]<class T>(const T& x) -> T {
      if (done + width <= count) [[likely]] {
        return x;
      }
      const Pack position = Pack::generate([](int j) { return j; }) + static_cast<double>(i);
      return select(position >= static_cast<double>(done) && position < static_cast<double>(count),
                    x, T{});
    };
    point = once(point);
    if constexpr (multiplies && detail::AppendsOdds<E>) {
      const Pack odds = get<entries>(point);
      product.take(odds, [&] { return -host::log1p(odds); }, sums[0]);
    } else if constexpr (multiplies) {
      product.take(
          once(Pack(get<1>(detail::left_log<E, loop_use, vectors>(lanes)))),
          [&] { return once(Pack(get<0>(detail::left_log<E, use, vectors>(lanes)))); }, sums[0]);
    }
    for_indices<entries>([&](auto k) {
      if constexpr (contains(summed, k)) {
        sums[k] = sums[k] + get<k>(point);
      }
    });
  }
  for_indices<entries>([&](auto k) {
    if constexpr (contains(summed, k)) {
      results.totals[k] += add_elements(sums[k]);
    } else if constexpr (contains(constant, k)) {
      results.totals[k] = constants[k];
    }
  });
  if constexpr (multiplies) {
    results.totals[0] += product.rest();
  }
}

}  // namespace gemel
