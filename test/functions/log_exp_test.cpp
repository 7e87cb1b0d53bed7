#include <stan/math/names/functions/log_exp.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(log1m, double);
GEMEL_TEST_FUNCTION(inv_logit, double);
GEMEL_TEST_FUNCTION(logit, double);
GEMEL_TEST_FUNCTION(log1p_exp, double);
GEMEL_TEST_FUNCTION(log1m_exp, double);
GEMEL_TEST_FUNCTION(log_inv_logit, double);
GEMEL_TEST_FUNCTION(log1m_inv_logit, double);
GEMEL_TEST_FUNCTION(log_sum_exp, double, double);
GEMEL_TEST_FUNCTION(log_diff_exp, double, double);
GEMEL_TEST_FUNCTION(log_inv_logit_diff, double, double);
GEMEL_TEST_FUNCTION(inv_cloglog, double);
GEMEL_TEST_FUNCTION(binary_log_loss, int, double);
