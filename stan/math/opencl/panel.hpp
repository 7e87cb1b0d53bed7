// Rectangles of device matrices, and the kernels that copy them. cpu/panel.hpp is its twin.
#pragma once

#include <stan/math/opencl/runtime.hpp>

#include <algorithm>
#include <limits>
#include <vector>

namespace gemel {
using Index = std::ptrdiff_t;  // as Eigen has it, whose headers this layer does without
}

namespace gemel::opencl {

enum class PanelPart { whole, lower, upper };

// Part of a column-major matrix of doubles, or the transpose of one.
struct DevicePanel {
  struct Steps {
    Index row;
    Index col;
  };

  Buffer buffer;
  Index rows;
  Index cols;
  Steps strides{1, rows};
  Index first = 0;
  PanelPart part = PanelPart::whole;  // a triangle, for a product or a solve

  Index size() const { return rows * cols; }

  DevicePanel block(Index i, Index j, Index row_count, Index col_count) const {
    return {buffer, row_count, col_count, strides, first + i * strides.row + j * strides.col};
  }
  DevicePanel diagonal() const {
    return {buffer, std::min(rows, cols), 1, {strides.row + strides.col, 0}, first};
  }
  DevicePanel only(PanelPart triangle) const {
    return {buffer, rows, cols, strides, first, triangle};
  }
  DevicePanel lower() const { return only(PanelPart::lower); }
  DevicePanel transposed() const {
    const PanelPart other = part == PanelPart::lower ? PanelPart::upper : PanelPart::lower;
    return {buffer, cols,
            rows,   {strides.col, strides.row},
            first,  part == PanelPart::whole ? part : other};
  }
};

// A matrix whose elements are unset.
inline DevicePanel new_device_panel(Index rows, Index cols) {
  std::size_t bytes = 0;
  const bool overflows = __builtin_mul_overflow(rows * sizeof(double), cols, &bytes);
  return {Buffer(overflows ? std::numeric_limits<std::size_t>::max() : bytes), rows, cols};
}

// A kernel's arguments: each panel as a pointer, an offset and two strides, and then the rest.
GEMEL_API std::vector<Argument> panel_arguments(std::initializer_list<DevicePanel> panels,
                                                std::initializer_list<Argument> rest);

// A kernel whose source may use the macros of panel_sources.hpp.
GEMEL_API Kernel panel_kernel(const char* name, const std::string& source);

// The groups that a kernel needs for EACH_ELEMENT.
GEMEL_API Index element_groups(const DevicePanel& x);

// Element (i, j) of a result is own x(i, j) + mirrored x(j, i), plus `shift` on the diagonal. A
// weight of 0 reads nothing.
struct Blend {
  double below = 0;
  double diagonal = 0;
  double above = 0;
  double mirrored_below = 0;
  double mirrored_above = 0;
  double shift = 0;
};

inline constexpr Blend as_it_is{1, 1, 1};
inline constexpr Blend lower_triangle{1, 1, 0};
inline constexpr Blend lower_mirrored{1, 1, 0, 0, 1};
inline constexpr Blend plus_transpose{1, 2, 1, 1, 1};
inline constexpr Blend to_identity{.shift = 1};

// `to` may be x if nothing is mirrored.
GEMEL_API void queue_blend(const DevicePanel& to, const DevicePanel& x, const Blend& blend);

// The same into a new, column-major matrix.
GEMEL_API DevicePanel blended(const DevicePanel& x, const Blend& blend = as_it_is);

// A copy of column-major values.
GEMEL_API DevicePanel uploaded_panel(const double* values, Index rows, Index cols);

// The elements in column-major order.
GEMEL_API std::vector<double> panel_values(const DevicePanel& x);

// An int on the device that kernels raise when a check fails.
class FailureFlag {
 public:
  GEMEL_API FailureFlag();
  GEMEL_API bool is_raised() const;

  const Buffer buffer{sizeof(int)};
};

enum class Structure { symmetric, lower_triangular, cholesky_factor };

// Whether the square matrix x would pass the host's check for this structure.
GEMEL_API bool has_structure(const DevicePanel& x, Structure structure, double tolerance = 0);

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/panel.cpp>
#endif
