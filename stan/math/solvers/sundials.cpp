#if defined(GEMEL_SUNDIALS) && !defined(GEMEL_SOLVERS_SUNDIALS_CPP)
#define GEMEL_SOLVERS_SUNDIALS_CPP
#include <stan/math/solvers/sundials.hpp>

#include <stan/math/cpu/dense.hpp>
#include <stan/math/cpu/factors.hpp>
#include <stan/math/support/error.hpp>

#include <algorithm>
#include <cstdlib>

namespace gemel {
namespace detail {

// The elements follow their Panel in one block.
inline N_Vector allocate_stack_vector(SUNContext context, Index rows, Index cols) {
  using Header = host::Panel<double>;
  N_Vector x = N_VNewEmpty(context);
  auto* const header =
      static_cast<Header*>(std::calloc(1, sizeof(Header) + rows * cols * sizeof(double)));
  if (x == nullptr || header == nullptr) {
    N_VFreeEmpty(x);
    std::free(header);
    return nullptr;
  }
  x->content = new (header) Header{reinterpret_cast<double*>(header + 1), rows, cols};
  return x;
}

// z = f(x...) for each element. z may be one of x.
inline void map_vectors(N_Vector z, auto f, auto... x) {
  const host::Panel<double> out = panel_in(z);
  [&](const auto*... in) {
    for (Index i = 0; i < out.size(); ++i) {
      out.data[i] = f(in[i]...);
    }
  }(panel_in(x).data...);
}

inline auto vector_elements(N_Vector x) {
  return Eigen::Map<const Eigen::ArrayXd>(panel_in(x).data, panel_in(x).size());
}

inline double worst_row_norm(N_Vector x, N_Vector weights) {
  const host::Panel<double> values = panel_in(x);
  const host::Panel<double> scales = panel_in(weights);
  double worst = 0;
  double total = 0;
  for (Index i = 0; i < values.rows; ++i) {
    double sum = 0;
    for (Index at = i; at < values.size(); at += values.rows) {
      const double scaled = values.data[at] * scales.data[at];
      sum += scaled * scaled;
    }
    worst = std::max(worst, sum);
    total += sum;
  }
  return std::isnan(total) ? INFINITY : std::sqrt(worst / static_cast<double>(values.cols));
}

// The operations that CVODES and IDAS use without constraints or Krylov solvers.
inline void set_stack_operations(N_Vector_Ops ops) {
  ops->nvgetvectorid = [](N_Vector) { return SUNDIALS_NVEC_CUSTOM; };
  ops->nvclone = [](N_Vector x) {
    N_Vector copy = allocate_stack_vector(x->sunctx, panel_in(x).rows, panel_in(x).cols);
    if (copy != nullptr) {
      *copy->ops = *x->ops;
    }
    return copy;
  };
  ops->nvdestroy = [](N_Vector x) {
    std::free(x->content);
    N_VFreeEmpty(x);
  };
  // CVodeQuadInit calls this one without looking.
  ops->nvspace = [](N_Vector x, sunindextype* reals, sunindextype* integers) {
    *reals = panel_in(x).size();
    *integers = 0;
  };
  ops->nvlinearsum = [](double a, N_Vector x, double b, N_Vector y, N_Vector z) {
    map_vectors(z, [=](double u, double v) { return a * u + b * v; }, x, y);
  };
  ops->nvconst = [](double c, N_Vector z) { map_vectors(z, [=] { return c; }); };
  ops->nvprod = [](N_Vector x, N_Vector y, N_Vector z) { map_vectors(z, std::multiplies(), x, y); };
  ops->nvdiv = [](N_Vector x, N_Vector y, N_Vector z) { map_vectors(z, std::divides(), x, y); };
  ops->nvscale = [](double c, N_Vector x, N_Vector z) {
    map_vectors(z, [=](double u) { return c * u; }, x);
  };
  ops->nvabs = [](N_Vector x, N_Vector z) {
    map_vectors(z, [](double u) { return std::abs(u); }, x);
  };
  ops->nvinv = [](N_Vector x, N_Vector z) { map_vectors(z, [](double u) { return 1 / u; }, x); };
  ops->nvaddconst = [](N_Vector x, double c, N_Vector z) {
    map_vectors(z, [=](double u) { return u + c; }, x);
  };
  ops->nvmaxnorm = [](N_Vector x) { return vector_elements(x).abs().maxCoeff(); };
  ops->nvmin = [](N_Vector x) { return vector_elements(x).minCoeff(); };
  ops->nvwrmsnorm = worst_row_norm;
}

// Newton's iteration forgives an inexact solve, and one inverse serves many steps and rows. So
// a solve is a single product, with the transpose that the solver holds.
inline int invert_newton_matrix(SUNLinearSolver solver, SUNMatrix matrix) noexcept try {
  const Scratch scratch;
  const Index size = SUNDenseMatrix_Rows(matrix);
  const host::Panel<double> inverse{static_cast<double*>(solver->content), size, size};
  const auto factors =
      host::Factors::of("", host::MatrixForm::general, {SUNDenseMatrix_Data(matrix), size, size});
  host::copy_panel(factors.transposed_inverse(), inverse);
  return all_finite(inverse.data, inverse.size()) ? 0 : SUNLS_LUFACT_FAIL;
} catch (...) {
  return -1;
}

inline int apply_newton_inverse(SUNLinearSolver solver, SUNMatrix, N_Vector x, N_Vector b, double) {
  const host::Panel<double> out = panel_in(x);
  std::fill_n(out.data, out.size(), 0.0);
  const Span<double> inverse{static_cast<double*>(solver->content), out.cols, out.cols};
  if (out.rows == 1) {
    host::add_transposed_product({inverse, 0, out.cols}, panel_in(b).data, out.data);
  } else {
    host::add_panel_product(out, 1, panel_in(b), host::panel_of(inverse));
  }
  return 0;
}

}  // namespace detail

GEMEL_API Sundials::Sundials(const char* function, FlagName flag_name)
    : function_(function), flag_name_(flag_name) {
#if SUNDIALS_VERSION_MAJOR >= 7
  if (SUNContext_Create(SUN_COMM_NULL, &context_) != 0) {
    throw std::bad_alloc();
  }
  SUNContext_ClearErrHandlers(context_);
#else
  if (SUNContext_Create(nullptr, &context_) != 0) {
    throw std::bad_alloc();
  }
#endif
}

GEMEL_API Sundials::~Sundials() {
  while (!owned_.empty()) {
    owned_.pop_back();
  }
  SUNContext_Free(&context_);
}

GEMEL_API N_Vector Sundials::vector(host::ConstPanel x) {
  N_Vector made = detail::allocate_stack_vector(context_, x.rows, x.cols);
  if (made != nullptr) {
    detail::set_stack_operations(made->ops);
    host::copy_panel(x, panel_in(made));
  }
  return own(made, N_VDestroy);
}

GEMEL_API SUNMatrix Sundials::matrix(Index size) {
  return own(SUNDenseMatrix(size, size, context_), SUNMatDestroy);
}

GEMEL_API SUNLinearSolver Sundials::linear_solver(Index size) {
  SUNLinearSolver solver = own(SUNLinSolNewEmpty(context_), SUNLinSolFreeEmpty);
  solver->content = own(std::calloc(size * size, sizeof(double)), std::free);
  solver->ops->gettype = [](SUNLinearSolver) { return SUNLINEARSOLVER_DIRECT; };
  solver->ops->setup = detail::invert_newton_matrix;
  solver->ops->solve = detail::apply_newton_inverse;
  return solver;
}

GEMEL_API void Sundials::check(int flag, double t) {
  if (thrown_) {
    std::rethrow_exception(std::exchange(thrown_, nullptr));
  }
  if (flag < 0) {
    const char* const name = own(flag_name_(flag), std::free);
    reject_at_time(function_, t, std::string("SUNDIALS gave ") + name);
  }
}

}  // namespace gemel
#endif
