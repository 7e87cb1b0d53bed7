// The hypergeometric distribution.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/functions/beta_contest.hpp>

namespace gemel {

// The number of draws, where the population's successes and then its failures start at `first`.
template <int first>
inline constexpr Arg hypergeometric_draws{
    "Draws parameter", nonnegative,
    Rule{"at most the size of the population, {}", at_most<0>.test, first, first + 1}};

struct Hypergeometric {
  static constexpr auto arguments =
      bundle(Arg{"Successes variable", nonnegative, at_most<1>, at_most<2>},
             hypergeometric_draws<2>, Arg{"Successes in population parameter", nonnegative},
             Arg{"Failures in population parameter", nonnegative});

  // The cells are the successes and failures that are drawn, then those that are left. With an
  // empty cell the mass can be close to 1, and is a beta moment in the cell opposite.
  static auto lpdf(auto n, auto draws, auto a, auto b) {
    const auto m = draws - n;
    const auto n_left = a - n;
    const auto m_left = b - m;
    const auto mass = branch(
        n * m * n_left * m_left == 0,
        [&] {
          const auto main = n * m_left == 0;
          return log_beta_moment(1 + select(main, n + m_left, m + n_left), select(main, m, n),
                                 select(main, n_left, m_left));
        },
        [&] {
          return log_table_weight(n, m, n_left, m_left) + log(1 / n + 1 / m) +
                 log(1 / n_left + 1 / m_left) - log(1 / a + 1 / b);
        });
    return terms(term<0, 1, 2, 3>(select(m_left < 0, -inf, mass), no_partial, no_partial,
                                  no_partial, no_partial));
  }
};

}  // namespace gemel
