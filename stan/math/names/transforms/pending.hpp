// Names that CmdStan's deserializer mentions, and that no program can use yet.
#pragma once

namespace stan::math {

template <bool jacobian, class T>
void unit_vector_constrain(T*) = delete;
template <class T>
void unit_vector_free(T*) = delete;
template <bool jacobian, class T>
void simplex_constrain(T*) = delete;
template <class T>
void simplex_free(T*) = delete;
template <bool jacobian, class T>
void sum_to_zero_constrain(T*) = delete;
template <class T>
void sum_to_zero_free(T*) = delete;
template <bool jacobian, class T>
void ordered_constrain(T*) = delete;
template <class T>
void ordered_free(T*) = delete;
template <bool jacobian, class T>
void positive_ordered_constrain(T*) = delete;
template <class T>
void positive_ordered_free(T*) = delete;
template <bool jacobian, class T>
void cholesky_factor_constrain(T*) = delete;
template <class T>
void cholesky_factor_free(T*) = delete;
template <bool jacobian, class T>
void cholesky_corr_constrain(T*) = delete;
template <class T>
void cholesky_corr_free(T*) = delete;
template <bool jacobian, class T>
void cov_matrix_constrain(T*) = delete;
template <class T>
void cov_matrix_free(T*) = delete;
template <bool jacobian, class T>
void corr_matrix_constrain(T*) = delete;
template <class T>
void corr_matrix_free(T*) = delete;
template <bool jacobian, class T>
void stochastic_column_constrain(T*) = delete;
template <class T>
void stochastic_column_free(T*) = delete;
template <bool jacobian, class T>
void stochastic_row_constrain(T*) = delete;
template <class T>
void stochastic_row_free(T*) = delete;
template <bool jacobian, class T>
void corr_constrain(T*) = delete;

}  // namespace stan::math
