#ifndef GEMEL_OPENCL_GLM_KERNEL_CPP
#define GEMEL_OPENCL_GLM_KERNEL_CPP
#include <stan/math/opencl/glm_kernel.hpp>

#include <stan/math/opencl/glm_sources.hpp>

#include <algorithm>
#include <optional>

namespace gemel::opencl {
namespace detail {

// See glm_source. The limits were measured on an H100.
struct GlmTiling {
  Index cols;
  Index classes;
  Index slices = 1;
  Index stack = 1;
  Index group = static_cast<Index>(device()->group_size);

  Index depth() const { return groups_for(cols, slices); }
  Index rows() const { return group / slices * stack; }

  bool prefetches() const { return rows() < 32 && uses_ptx(); }

  // How many groups a compute unit's registers hold.
  std::size_t groups_each() const {
    if (depth() * (stack + classes) < 24) {
      return 6;
    }
    return prefetches() ? 1 : 2;
  }

  bool fits() const {
    const Index local_doubles = classes * (group * stack + rows() + depth() * slices);
    return depth() <= 32 && depth() * classes <= 72 && depth() * stack <= 40 &&
           local_doubles * sizeof(double) <= device()->local_bytes;
  }
};

// None if the weights are too many for a group's registers.
inline std::optional<GlmTiling> glm_tiling(Index cols, Index classes) {
  GlmTiling tiling{cols, classes};
  // Eight lanes read a GPU's 64 bytes at a time. Four are still better than a second pass.
  const Index lanes = device()->is_gpu ? 8 : 4;
  while (tiling.depth() > 1 && 2 * tiling.slices * lanes <= tiling.group &&
         (tiling.depth() > 8 || !tiling.fits())) {
    tiling.slices *= 2;
  }
  if (!tiling.fits() && 2 * tiling.slices <= tiling.group) {
    tiling.slices *= 2;
  }
  for (tiling.stack = std::min<Index>(tiling.slices, 4); tiling.stack > 0; tiling.stack /= 2) {
    // A GPU would spend longer on so few rows' slopes than on a second pass.
    if (tiling.fits() && (!device()->is_gpu || tiling.rows() >= classes)) {
      return tiling;
    }
  }
  return {};
}

inline ElementWalk glm_walk(const GlmTiling& tiling, const GlmFactors& factors,
                            const Buffer& weights, const Buffer& slopes) {
  return {.source = glm_source,
          .macros = {{"PREDICTOR", factors.position},
                     {"CLASSES", tiling.classes},
                     {"SLICES", tiling.slices},
                     {"DEPTH", tiling.depth()},
                     {"STACK", tiling.stack},
                     {"KEEP_SLOPES", factors.wants_x},
                     {"PREFETCH", tiling.prefetches()},
                     {"IS_GPU", device()->is_gpu}},
          .arguments = {factors.x.buffer, tiling.cols, weights, slopes},
          .step = static_cast<std::size_t>(tiling.rows()),
          .groups_each = tiling.groups_each(),
          .own_totals = static_cast<std::size_t>(factors.beta.size())};
}

}  // namespace detail

GEMEL_API GlmOutcome run_glm_kernel(const ElementKernel& kernel, const Job& job,
                                    const GlmFactors& factors) {
  const auto& [position, x, beta, wants_x, wants_beta] = factors;
  const DevicePanel weights = new_device_panel(beta.rows, beta.cols);
  weights.buffer.write(beta.data, beta.size() * sizeof(double), false);
  const auto tiling = detail::glm_tiling(beta.rows, beta.cols);
  const DevicePanel slopes = wants_x || !tiling ? new_device_panel(x.rows, beta.cols) : weights;
  double* const d_beta = tape.allocate<double>(beta.size());
  GlmOutcome outcome;
  if (tiling) {
    outcome = {kernel.run(job, detail::glm_walk(*tiling, factors, weights.buffer, slopes.buffer))};
    std::copy_n(outcome.totals.end() - beta.size(), beta.size(), d_beta);
  } else {
    queue_product(slopes, ProductUse::assign, x, weights);
    outcome = {kernel.run(job, {glm_products_source,
                                {{"PREDICTOR", position}, {"CLASSES", beta.cols}},
                                {slopes.buffer},
                                device()->group_size})};
    if (wants_beta) {
      panel_product(x.transposed(), slopes).buffer.read(d_beta, beta.size() * sizeof(double));
    }
  }
  outcome.d_beta = d_beta;
  if (wants_x) {
    outcome.d_x = panel_product(slopes, weights.transposed()).buffer;
  }
  return outcome;
}

}  // namespace gemel::opencl
#endif
