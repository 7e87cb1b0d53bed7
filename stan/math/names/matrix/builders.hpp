// Containers of data with a regular pattern.
#pragma once

#include <stan/math/support/config.hpp>
#include <stan/math/support/eigen.hpp>

#include <vector>

namespace stan::math {

// A single element is `high`.
GEMEL_API Eigen::VectorXd linspaced_vector(int size, double low, double high);
GEMEL_API Eigen::RowVectorXd linspaced_row_vector(int size, double low, double high);
GEMEL_API std::vector<double> linspaced_array(int size, double low, double high);
GEMEL_API std::vector<int> linspaced_int_array(int size, int low, int high);

GEMEL_API Eigen::VectorXd zeros_vector(int size);
GEMEL_API Eigen::RowVectorXd zeros_row_vector(int size);
GEMEL_API std::vector<double> zeros_array(int size);
GEMEL_API std::vector<int> zeros_int_array(int size);

GEMEL_API Eigen::VectorXd ones_vector(int size);
GEMEL_API Eigen::RowVectorXd ones_row_vector(int size);
GEMEL_API std::vector<double> ones_array(int size);
GEMEL_API std::vector<int> ones_int_array(int size);

GEMEL_API Eigen::VectorXd one_hot_vector(int size, int position);
GEMEL_API Eigen::RowVectorXd one_hot_row_vector(int size, int position);
GEMEL_API std::vector<double> one_hot_array(int size, int position);
GEMEL_API std::vector<int> one_hot_int_array(int size, int position);

GEMEL_API Eigen::VectorXd uniform_simplex(int size);
GEMEL_API Eigen::MatrixXd identity_matrix(int size);

}  // namespace stan::math

#ifndef GEMEL_COMPILED
#include <stan/math/names/matrix/builders.cpp>
#endif
