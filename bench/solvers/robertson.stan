// Stiff: Robertson's three reactions.
functions {
  vector react(real t, vector y, vector k) {
    vector[3] slope;
    slope[1] = -k[1] * y[1] + k[2] * y[2] * y[3];
    slope[3] = k[3] * y[2] * y[2];
    slope[2] = -slope[1] - slope[3];
    return slope;
  }
}
data {
  int<lower=1> N;
  array[N] real ts;
  vector[N] left;
}
parameters {
  vector[3] log_factor;
}
model {
  vector[3] k = [0.04, 1e4, 3e7]' .* exp(log_factor);
  array[N] vector[3] y = ode_bdf(react, [1, 0, 0]', 0, ts, k);
  log_factor ~ std_normal();
  left ~ normal(y[ : , 1], 0.05);
}
