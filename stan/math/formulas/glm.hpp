// A generalised linear model: a density with one argument replaced by alpha + x beta.
#pragma once

#include <stan/math/formulas/element.hpp>

namespace gemel {

inline constexpr const char* glm_predictor_name =
    "Linear predictor from the matrix of independent variables";

// D is the distribution, and `position` the argument that the predictor stands in for.
template <class D, std::size_t position>
struct GlmElement : DensityElement<D> {
  static constexpr std::size_t predictor = position;
  static constexpr std::size_t arity = decltype(D::arguments)::size;

  // The weights and intercept are checked beforehand, so a bad predictor comes from a row of x.
  static constexpr auto arguments = with_indices<arity>([](auto... i) {
    const auto argument = [](auto k) {
      if constexpr (k == position) {
        return Arg{glm_predictor_name, finite};
      } else {
        return get<k>(D::arguments);
      }
    };
    return bundle(argument(i)...);
  });
};

}  // namespace gemel
