// The CPU driver for categorical regression. opencl/categorical_glm.hpp is its twin.
#pragma once

#include <stan/math/cpu/glm_tiles.hpp>

namespace gemel::host {

// The log mass of checked outcomes: one for each row, or one for all.
GEMEL_API double categorical_glm(const char* function, Span<int> outcomes, GlmTiles& tiles);

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/categorical_glm.cpp>
#endif
