// How `print` and `reject` show a value.
#pragma once

#include <stan/math/names/values.hpp>

#include <ostream>
#include <tuple>

namespace stan::math {

template <class T>
void stan_print(std::ostream* out, const T& x) {
  const auto list = [out](gemel::Index size, const auto& print_element) {
    *out << '[';
    for (gemel::Index i = 0; i < size; ++i) {
      *out << (i == 0 ? "" : ",");
      print_element(i);
    }
    *out << ']';
  };
  if constexpr (gemel::VarMatrix<T>) {
    stan_print(out, x.val());
  } else if constexpr (gemel::Matrix<T>) {
    list(x.rows(), [&](gemel::Index i) { stan_print(out, x.row(i)); });
  } else if constexpr (gemel::Vector<T> || gemel::Array<T>) {
    list(x.size(), [&](gemel::Index i) { stan_print(out, x[i]); });
  } else if constexpr (gemel::Tuple<T>) {
    *out << '(';
    gemel::for_indices<std::tuple_size_v<T>>([&](auto i) {
      *out << (i == 0 ? "" : ",");
      stan_print(out, std::get<i>(x));
    });
    *out << ')';
  } else if constexpr (gemel::Complex<T>) {
    stan_print(out, std::tuple(x.real(), x.imag()));
  } else if constexpr (gemel::Forward<T>) {
    stan_print(out, x.val());
  } else {
    *out << x;
  }
}

}  // namespace stan::math
