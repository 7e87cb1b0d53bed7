// All of Gemel.
#pragma once

#include <stan/math/clients/autocorrelation.hpp>
#include <stan/math/clients/indexing.hpp>
#include <stan/math/clients/plumbing.hpp>
#include <stan/math/clients/require.hpp>
#include <stan/math/clients/threads.hpp>
#include <stan/math/clients/traits.hpp>
#include <stan/math/clients/welford.hpp>
#include <stan/math/names/accumulator.hpp>
#include <stan/math/names/checks.hpp>
#include <stan/math/names/derivatives.hpp>
#include <stan/math/names/distributions/bernoulli.hpp>
#include <stan/math/names/distributions/gamma.hpp>
#include <stan/math/names/distributions/glm.hpp>
#include <stan/math/names/distributions/inv_gamma.hpp>
#include <stan/math/names/distributions/normal.hpp>
#include <stan/math/names/distributions/poisson.hpp>
#include <stan/math/names/functions/circular.hpp>
#include <stan/math/names/functions/constants.hpp>
#include <stan/math/names/functions/gamma.hpp>
#include <stan/math/names/functions/log_exp.hpp>
#include <stan/math/names/functions/log_mix.hpp>
#include <stan/math/names/functions/logical.hpp>
#include <stan/math/names/functions/operators.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/functions/rounding.hpp>
#include <stan/math/names/matrix/covariance.hpp>
#include <stan/math/names/matrix/decompositions.hpp>
#include <stan/math/names/matrix/reductions.hpp>
#include <stan/math/names/matrix/reshape.hpp>
#include <stan/math/names/matrix/structure_checks.hpp>
#include <stan/math/names/print.hpp>
#include <stan/math/names/profile.hpp>
#include <stan/math/names/transforms/bounds.hpp>
#include <stan/math/names/values.hpp>

#ifdef STAN_OPENCL
#include <stan/math/opencl/drivers.hpp>
#include <stan/math/opencl/opencl_context.hpp>
#endif
