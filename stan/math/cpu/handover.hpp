// The seam at which the CPU's matrix algorithms hand large work to an OpenCL device. Each call
// returns whether the device did the work, and otherwise changes nothing.
#pragma once

#include <stan/math/support/config.hpp>

#include <cstddef>

namespace gemel {
struct Slots;
}

namespace gemel::host {

template <class T>
struct Panel;

// No matrix of this order or less is worth asking about.
inline constexpr int largest_kept_order = 128;

#ifdef STAN_OPENCL
// Whether a device should do work that the manifest's `pair` covers. `terms` counts multiplies and
// adds, and `moved` the doubles that would cross the bus.
GEMEL_API bool handover_pays(const char* pair, double terms, std::ptrdiff_t moved,
                             std::ptrdiff_t launches);

// The arguments are those of add_panel_product and of solve_triangular.
GEMEL_API bool hand_over_product(const Panel<double>& c, double scale, const Panel<const double>& a,
                                 const Panel<const double>& b);
GEMEL_API bool hand_over_solve(const Panel<const double>& t, bool is_lower, bool is_unit,
                               const Panel<double>& b);

// The device declines a matrix that it cannot factor, so that the CPU words the error.
GEMEL_API bool hand_over_cholesky(const Panel<const double>& a, double tolerance, double* l);
GEMEL_API bool hand_over_cholesky_adjoint(const Slots& a, const Panel<const double>& l,
                                          const double* l_adjoint);
#else
constexpr bool hand_over_product(const auto&...) { return false; }
constexpr bool hand_over_solve(const auto&...) { return false; }
constexpr bool hand_over_cholesky(const auto&...) { return false; }
constexpr bool hand_over_cholesky_adjoint(const auto&...) { return false; }
#endif

}  // namespace gemel::host

#if defined(STAN_OPENCL) && !defined(GEMEL_COMPILED)
#include <stan/math/opencl/handover.cpp>
#endif
