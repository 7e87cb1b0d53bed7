// Not stiff: a spiking neuron, with its initial state unknown.
functions {
  vector spike(real t, vector y, real a, real b, real c) {
    vector[2] slope;
    slope[1] = c * (y[1] - y[1] * y[1] * y[1] / 3 + y[2]);
    slope[2] = -(y[1] - a + b * y[2]) / c;
    return slope;
  }
}
data {
  int<lower=1> N;
  array[N] real ts;
  vector[N] voltage;
}
parameters {
  real<lower=0, upper=0.5> a;
  real<lower=0, upper=0.5> b;
  real<lower=2, upper=4> c;
  vector[2] start;
}
model {
  array[N] vector[2] y = ode_rk45(spike, start, 0, ts, a, b, c);
  start ~ std_normal();
  voltage ~ normal(y[ : , 1], 0.5);
}
