# Fits three models to simulated data, and stops unless each finds the truth. Its argument is MATH.
library(brms)
options(brms.backend = "cmdstanr")
gemel <- list(cpp_options = list(MATH = commandArgs(trailingOnly = TRUE)))

set.seed(1)
d <- data.frame(x = rnorm(600), group = rep(1:30, 20))
d$plain <- 1 + 2 * d$x + rnorm(600)
d$grouped <- d$plain + rnorm(30, sd = 0.3)[d$group] + rnorm(30, sd = 0.2)[d$group] * d$x
d$censored <- as.integer(d$plain > 2)
d$capped <- pmin(d$plain, 2)

check <- function(name, formula, ...) {
  fit <- brm(formula, d, chains = 2, seed = 1, refresh = 0, stan_model_args = gemel, ...)
  executable <- attributes(fit$fit)$CmdStanModel$exe_file()
  stopifnot(length(grepRaw("math_library = Gemel", readBin(executable, "raw", 1e8))) > 0)
  stopifnot(abs(fixef(fit)[, "Estimate"] - c(1, 2)) < 0.25, rhat(fit) < 1.05)
  cat("found", name, "\n")
}

check("multilevel", grouped ~ x + (x | group))
check("censored", capped | cens(censored) ~ x)
check("threaded", grouped ~ x + (1 | group), threads = threading(2))
