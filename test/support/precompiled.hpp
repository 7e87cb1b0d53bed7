// Third-party headers that every test includes, precompiled once.
#ifndef GEMEL_TEST_SUPPORT_PRECOMPILED_HPP
#define GEMEL_TEST_SUPPORT_PRECOMPILED_HPP

#include <gtest/gtest.h>
#include <Eigen/Dense>
#include <xsimd/xsimd.hpp>

#include <functional>
#include <map>
#include <mutex>
#include <variant>

#endif
