#ifndef GEMEL_OPENCL_HANDOVER_CPP
#define GEMEL_OPENCL_HANDOVER_CPP
#include <stan/math/cpu/adjoint_room.hpp>
#include <stan/math/cpu/handover.hpp>

#include <stan/math/cpu/panel.hpp>
#include <stan/math/opencl/cholesky_kernel.hpp>

#include <climits>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gemel::opencl::detail {

// A Stan program declares its matrices anew in each gradient. glibc maps a block of 32 MiB or more
// afresh each time, and faulting its pages in takes longer than the device's work. So once there
// is work of that size, the heap keeps room for a few such matrices.
inline void keep_heap_for([[maybe_unused]] Index elements) {
#ifdef __GLIBC__
  constexpr Index var_bytes = 16;
  if (elements * var_bytes >= Index{32} << 20U) {
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, static_cast<int>(std::min<Index>(4 * var_bytes * elements, INT_MAX)));
  }
#endif
}

inline double terms_in(Index a, Index b, Index c) {
  return static_cast<double>(a) * static_cast<double>(b) * static_cast<double>(c);
}

// It keeps the order that x is stored in.
inline DevicePanel panel_on_device(host::ConstPanel x) {
  if (x.strides.row != 1 && x.strides.col == 1) {
    return panel_on_device(x.transposed()).transposed();
  }
  const Scratch scratch;
  return uploaded_panel(x.strides.is_dense(x.rows, x.cols) ? x.data : host::arena_panel(x).data,
                        x.rows, x.cols);
}

// Calls use(i, j, values, count) for runs of the columns of x, which fills its buffer. Other
// threads may make the calls.
inline void read_columns(const DevicePanel& x, const auto& use) {
  x.buffer.read_pieces(x.size() * sizeof(double),
                       [&](const void* piece, std::size_t start, std::size_t bytes) {
                         const auto* const values = static_cast<const double*>(piece);
                         const auto first = static_cast<Index>(start / sizeof(double));
                         const auto count = static_cast<Index>(bytes / sizeof(double));
                         for (Index done = 0, run = 0; done < count; done += run) {
                           const Index i = (first + done) % x.rows;
                           run = std::min(x.rows - i, count - done);
                           use(i, (first + done) / x.rows, values + done, run);
                         }
                       });
}

inline void add_columns(host::Panel<double> to, double scale, const DevicePanel& x) {
  read_columns(x, [=](Index i, Index j, const double* values, Index count) {
    for (Index k = 0; k < count; ++k) {
      to(i + k, j) += scale * values[k];
    }
  });
}

}  // namespace gemel::opencl::detail

namespace gemel::host {

// A rough model, which leaves the CPU the work where the two are close.
GEMEL_API bool handover_pays(const char* pair, double terms, Index moved, Index launches) {
  using namespace opencl;
  const double host_nanoseconds = 0.06 * terms;
  const auto device_nanoseconds = static_cast<double>(60'000 + 10'000 * launches + 2 * moved);
  return (is_device_forced() || host_nanoseconds > device_nanoseconds) && is_handover_allowed() &&
         !is_deferred(pair) && !is_deferred("multiply") && device() != nullptr &&
         (is_device_forced() || device()->is_gpu) &&
         static_cast<std::size_t>(moved) * sizeof(double) <=
             std::min(device()->largest_buffer_bytes, device()->memory_bytes / 4);
}

GEMEL_API bool hand_over_product(const Panel<double>& c, double scale, const ConstPanel& a,
                                 const ConstPanel& b) {
  using namespace opencl::detail;
  const Index moved = a.size() + b.size() + c.size();
  if (a.cols == 0 || !handover_pays("multiply", terms_in(c.rows, c.cols, a.cols), moved, 1)) {
    return false;
  }
  add_columns(c, scale, panel_product(panel_on_device(a), panel_on_device(b)));
  return true;
}

GEMEL_API bool hand_over_solve(const ConstPanel& t, bool is_lower, bool is_unit,
                               const Panel<double>& b) {
  using namespace opencl::detail;
  if (!handover_pays("mdivide_left_tri_low", terms_in(b.rows, b.rows, b.cols) / 2,
                     t.size() + 2 * b.size(), b.rows / 64)) {
    return false;
  }
  const opencl::DevicePanel x = panel_on_device(b);
  const auto part = is_lower ? opencl::PanelPart::lower : opencl::PanelPart::upper;
  queue_solve(panel_on_device(t).only(part), x, is_unit);
  const bool by_rows = x.strides.row != 1;
  const Panel<double> to = by_rows ? b.transposed() : b;
  read_columns(by_rows ? x.transposed() : x,
               [&](Index i, Index j, const double* values, Index count) {
                 copy_panel({values, count, 1}, to.block(i, j, count, 1));
               });
  return true;
}

// The CPU does these two at about half the speed of a product.
GEMEL_API bool hand_over_cholesky(const ConstPanel& a, double tolerance, double* l) {
  using namespace opencl::detail;
  if (!handover_pays("cholesky_decompose", terms_in(a.rows, a.rows, a.rows) / 3, 2 * a.size(),
                     a.rows / 16)) {
    return false;
  }
  const auto factor = cholesky_panel(panel_on_device(a), tolerance);
  if (factor) {
    factor->buffer.read(l, a.size() * sizeof(double));
  }
  return factor.has_value();
}

GEMEL_API bool hand_over_cholesky_adjoint(const Slots& a, const ConstPanel& l,
                                          const double* l_adjoint) {
  using namespace opencl::detail;
  if (!handover_pays("cholesky_decompose", terms_in(l.rows, l.rows, l.rows) * 2 / 3, 3 * l.size(),
                     10)) {
    return false;
  }
  keep_heap_for(l.size());
  const opencl::DevicePanel increments =
      cholesky_adjoint(panel_on_device(l), panel_on_device({l_adjoint, l.rows, l.cols}));
  add_through(a, l.rows, l.cols, [&](Panel<double> target) { add_columns(target, 1, increments); });
  return true;
}

}  // namespace gemel::host
#endif
