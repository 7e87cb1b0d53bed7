#ifndef GEMEL_CPU_CATEGORICAL_GLM_CPP
#define GEMEL_CPU_CATEGORICAL_GLM_CPP
#include <stan/math/cpu/categorical_glm.hpp>

#include <stan/math/formulas/distributions/categorical.hpp>
#include <stan/math/formulas/glm.hpp>

#include <algorithm>

namespace gemel::host {
namespace detail {

[[gnu::cold]] inline void reject_tile(const char* function, const GlmTiles& tiles) {
  for (Index i = 0; i < tiles.count; ++i) {
    for (Index c = 0; c < tiles.classes; ++c) {
      if (const double bad = tiles.predictors[i + c * tiles.height]; !finite.test(bad)) {
        reject_value(function, glm_predictor_name, {tiles.first + i, c}, bad, finite.wording);
      }
    }
  }
}

}  // namespace detail

// Past the end of a tile, a pack holds old predictors, which are finite and are not counted.
GEMEL_API double categorical_glm(const char* function, Span<int> outcomes, GlmTiles& tiles) {
  Pack* const logits = tape.allocate<Pack>(tiles.classes);
  const Pack offsets = Pack::generate([](int j) { return j; });
  Pack total;
  while (tiles.next()) {
    for (Index i = 0; i < tiles.count; i += Pack::width) {
      const Index row = tiles.first + i;
      const Pack outcome = row + Pack::width <= outcomes.size()
                               ? Pack::load(outcomes.data + row)
                               : Pack::generate([&](int j) {
                                   return outcomes[std::min(row + j, outcomes.size() - 1)];
                                 });
      for (Index c = 0; c < tiles.classes; ++c) {
        logits[c] = Pack::load(tiles.predictors + i + c * tiles.height);
      }
      const auto [valid, value] = categorical_given_logits(outcome, logits, tiles.classes);
      if (!all(valid)) [[unlikely]] {
        detail::reject_tile(function, tiles);
      }
      total = total + select(offsets < static_cast<double>(tiles.count - i), value, 0.0);
      for (Index c = 0; c < tiles.classes; ++c) {
        logits[c].store(tiles.slopes + i + c * tiles.height);
      }
    }
  }
  return add_elements(total);
}

}  // namespace gemel::host
#endif
