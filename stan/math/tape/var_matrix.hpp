// var_value<Matrix>: a handle to a matrix of values and a matrix of adjoints, as stanc --O1 uses.
#pragma once

#include <stan/math/support/error.hpp>
#include <stan/math/tape/span.hpp>

#include <algorithm>
#include <type_traits>

namespace gemel {

template <int R, int C>
using ViewStorage = Eigen::Map<Eigen::Matrix<double, R, C>, 0, Eigen::Stride<Dynamic, Dynamic>>;

}  // namespace gemel

namespace stan::math {

// T is a plain Eigen type, or ViewStorage for a view that shares its parent's values and adjoints.
//
// Copy construction shares the storage, which is how closures hold it. Assignment never does: a
// later write to one side must not show in the other.
template <gemel::EigenObject T>
class var_value<T> {
  using Index = Eigen::Index;
  static constexpr bool is_view = !std::is_same_v<T, typename T::PlainObject>;
  using Storage = std::conditional_t<is_view, T, Eigen::Map<T>>;

 public:
  using value_type = T;
  static constexpr int RowsAtCompileTime = T::RowsAtCompileTime;
  static constexpr int ColsAtCompileTime = T::ColsAtCompileTime;

  struct vari_type {
    Storage val_;
    Storage adj_;
  };
  vari_type* vi_ = nullptr;

  var_value() = default;
  var_value(const var_value&) = default;
  explicit var_value(vari_type* storage) : vi_(storage) {}

  explicit var_value(const gemel::NewVars& vars) {
    const Index size = vars.rows * vars.cols;
    const Index rows = RowsAtCompileTime == 1 ? 1 : ColsAtCompileTime == 1 ? size : vars.rows;
    const Index cols = ColsAtCompileTime == 1 ? 1 : RowsAtCompileTime == 1 ? size : vars.cols;
    vi_ = new (gemel::tape.allocate<vari_type>(1))
        vari_type{{vars.data, rows, cols}, {gemel::tape.adjoints() + vars.first, rows, cols}};
  }

  // New variables with the values of x, which pass their adjoints on if x has any.
  template <gemel::MatrixLike X>
    requires(!is_view && !std::is_same_v<X, var_value>)
  var_value(const X& x) : var_value(new_vars(x)) {}  // NOLINT(google-explicit-constructor)

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it reads x before it changes anything.
  var_value& operator=(const var_value& x) {
    if constexpr (is_view) {
      overwrite(x);
    } else {
      vi_ = x.is_uninitialized() ? nullptr : var_value(new_vars(x)).vi_;
    }
    return *this;
  }

  var_value& operator=(var_value&& x) noexcept
    requires(!is_view)
  {
    vi_ = x.vi_;
    return *this;
  }

  template <gemel::MatrixLike X>
    requires is_view
  var_value& operator=(const X& x) {
    overwrite(x);
    return *this;
  }

  bool is_uninitialized() const { return vi_ == nullptr; }
  Storage& val() const { return vi_->val_; }
  Storage& adj() const { return vi_->adj_; }
  Index rows() const { return vi_ != nullptr ? val().rows() : RowsAtCompileTime == 1; }
  Index cols() const { return vi_ != nullptr ? val().cols() : ColsAtCompileTime == 1; }
  Index size() const { return rows() * cols(); }
  auto eval() const { return var_value<typename T::PlainObject>(*this); }

  [[gnu::always_inline]] gemel::VarSpan span() const {
    if (vi_ == nullptr) {
      return {{nullptr, rows(), cols()}, {}};
    }
    return gemel::view_span(val().data(), adj().data(), rows(), cols(), strides());
  }

  // A snapshot, which a later assignment to the element does not change.
  [[gnu::always_inline]] var coeff(Index i, Index j) const {
    const auto slot = static_cast<std::size_t>(&adj().coeffRef(i, j) - gemel::tape.adjoints());
    return var::made_from(val().coeff(i, j), gemel::Input{slot, 1});
  }
  var coeff(Index i) const {
    if constexpr (RowsAtCompileTime == 1) {
      return coeff(0, i);
    } else if constexpr (ColsAtCompileTime == 1) {
      return coeff(i, 0);
    } else {
      return coeff(i % rows(), i / rows());
    }
  }
  var operator()(Index i) const { return coeff(i); }
  var operator()(Index i, Index j) const { return coeff(i, j); }

  auto block(Index i, Index j, Index rows, Index cols) const {
    return view<gemel::Dynamic, gemel::Dynamic>(i, j, rows, cols);
  }
  auto row(Index i) const { return view<1, gemel::Dynamic>(i, 0, 1, cols()); }
  auto col(Index j) const { return view<gemel::Dynamic, 1>(0, j, rows(), 1); }
  auto middleRows(Index i, Index count) const { return block(i, 0, count, cols()); }
  auto topRows(Index count) const { return middleRows(0, count); }
  auto bottomRows(Index count) const { return middleRows(rows() - count, count); }
  auto middleCols(Index j, Index count) const { return block(0, j, rows(), count); }
  auto leftCols(Index count) const { return middleCols(0, count); }
  auto rightCols(Index count) const { return middleCols(cols() - count, count); }

  auto segment(Index i, Index count) const {
    if constexpr (RowsAtCompileTime == 1) {
      return view<1, gemel::Dynamic>(0, i, 1, count);
    } else {
      return view<gemel::Dynamic, 1>(i, 0, count, 1);
    }
  }
  auto head(Index count) const { return segment(0, count); }
  auto tail(Index count) const { return segment(size() - count, count); }

  auto rowwise_reverse() const {
    return view<RowsAtCompileTime, ColsAtCompileTime>(0, cols() - 1, rows(), cols(), 1, -1);
  }
  auto colwise_reverse() const {
    return view<RowsAtCompileTime, ColsAtCompileTime>(rows() - 1, 0, rows(), cols(), -1, 1);
  }

 private:
  gemel::Strides strides() const { return {val().rowStride(), val().colStride()}; }

  template <class X>
  static gemel::NewVars new_vars(const X& x) {
    const auto span = gemel::span_of(x);
    if constexpr (gemel::Active<X>) {
      return gemel::copy_vars(span);
    } else {
      const gemel::NewVars vars(span.rows, span.cols);
      std::copy_n(span.data, span.size(), vars.data);
      return vars;
    }
  }

  template <int R, int C>
  auto view(Index i, Index j, Index rows, Index cols, int down = 1, int across = 1) const {
    using View = var_value<gemel::ViewStorage<R, C>>;
    const gemel::Strides own = strides();
    const Index offset = rows * cols == 0 ? 0 : i * own.row + j * own.col;
    const Index row_step = down * own.row;
    const Index col_step = across * own.col;
    const Eigen::Stride<gemel::Dynamic, gemel::Dynamic> steps(R == 1 ? row_step : col_step,
                                                              R == 1 ? col_step : row_step);
    return View(new (gemel::tape.allocate<typename View::vari_type>(1)) typename View::vari_type{
        {val().data() + offset, rows, cols, steps}, {adj().data() + offset, rows, cols, steps}});
  }

  // The sweep undoes the write, so that earlier steps see the values that they recorded.
  template <class X>
  void overwrite(const X& x) {
    const gemel::NewVars source = new_vars(x);
    if (source.rows * source.cols != size()) {
      gemel::refuse_sizes("assign", "Left-hand side", size(), "right-hand side",
                          source.rows * source.cols);
    }
    if (rows() > 1 && cols() > 1 && source.rows != rows()) {
      gemel::refuse_sizes("assign", "Rows of the left-hand side", rows(),
                          "rows of the right-hand side", source.rows);
    }
    const auto exchange = [storage = vi_, source](bool in_sweep) {
      double* value = source.data;
      double* adjoint = gemel::tape.adjoints() + source.first;
      for (Index j = 0; j < storage->val_.cols(); ++j) {
        for (Index i = 0; i < storage->val_.rows(); ++i) {
          std::swap(storage->val_.coeffRef(i, j), *value++);
          if (in_sweep) {
            *adjoint++ += std::exchange(storage->adj_.coeffRef(i, j), 0.0);
          }
        }
      }
    };
    exchange(false);
    gemel::tape.on_reverse([exchange] { exchange(true); }, [exchange] { exchange(false); });
  }
};

}  // namespace stan::math
