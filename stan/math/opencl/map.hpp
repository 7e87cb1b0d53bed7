// The OpenCL driver for elementwise maps. cpu/map.hpp is its twin.
#pragma once

#include <stan/math/cpu/map.hpp>
#include <stan/math/formulas/functions/arithmetic.hpp>
#include <stan/math/opencl/transfer.hpp>

namespace gemel::opencl {

template <class E, class... Args>
std::conditional_t<(Active<Args> || ...), DeviceVar, matrix_cl<double>> map(const char* function,
                                                                            const Args&... args);

// Defined in sum.hpp.
template <class E, bool propto, class... Args>
GEMEL_INLINE ResultScalar<Args...> sum(const char* function, const Args&... args);

template <class>
void add_adjoint(const DeviceVar& x, const matrix_cl<double>& increment) {
  auto& adjoint = x.vi_->adj_;
  adjoint = adjoint ? map<FunctionElement<Add, 2>>("adjoint", *adjoint, increment) : increment;
}

// Passes partials times upstream to the adjoint of one argument. Upstream is a matrix or a scalar.
template <class T>
void pull_back(const T& x, const matrix_cl<double>& partials, const auto& upstream) {
  using Product = FunctionElement<Multiply, 2>;
  if constexpr (Var<T>) {
    x.adj() += sum<Product, false>("adjoint", partials, upstream);
  } else {
    add_adjoint(x, map<Product>("adjoint", partials, upstream));
  }
}

template <class E, class... Args>
std::conditional_t<(Active<Args> || ...), DeviceVar, matrix_cl<double>> map(const char* function,
                                                                            const Args&... args) {
  constexpr Use use = use_for<false, Args...>;
  constexpr ArgSet vectors = vectors_in<Args...>;
  const auto [rows, cols] = common_shape<E>(function, args...);
  const Index count = rows * cols;
  const Shape shape = shape_giver(args...).resized(rows, cols);
  const ElementKernel& kernel = element_kernel<E, use, vectors>();
  static const bool deferred = is_deferred("map_driver") || kernel.is_deferred();
  if (!runs_on_device(deferred, kernel.host_nanoseconds() * static_cast<double>(count), args...)) {
    const Scratch<use.wanted == 0> scratch;
    auto result = stan::math::to_matrix_cl(host::map<E>(function, on_host(args)...));
    static_cast<Shape&>(result) = shape;
    return result;
  }
  scalar_totals<E, use, vectors>(function, 0, scalar_or_nan(args)...);
  const Outcome outcome = run_elements<E, vectors>(
      function, kernel, {count, {operand_of(args)...}, (use.wanted << 1U) | 1U, 0});
  const matrix_cl<double> values(shape, outcome.streams[0]);
  if constexpr (use.wanted == 0) {
    return values;
  } else {
    // Steps run last to first, so this one clears the adjoint after every argument has used it.
    const DeviceVar result(values);
    tape.on_reverse([result] { result.take_adjoint(); });
    const auto connect = [&]<class T>(const T& x, const Buffer& stream) {
      if constexpr (Active<T>) {
        tape.on_reverse([x, result, partials = matrix_cl<double>(shape, stream)] {
          if (result.vi_->adj_) {
            pull_back(x, partials, *result.vi_->adj_);
          }
        });
      }
    };
    with_indices<sizeof...(Args)>([&](auto... i) { (connect(args, outcome.streams[i + 1]), ...); });
    return result;
  }
}

}  // namespace gemel::opencl
