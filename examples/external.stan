// Calls the C++ in user_header.hpp.
functions {
  real plain(real a, vector x);
  real with_callback(real a, vector x);
  real with_gradients(real a, vector x);
  real with_partials(real a, vector x);
}
data {
  int<lower=1, upper=4> way;
}
parameters {
  real a;
  vector[3] x;
}
model {
  target += -{plain(a, x), with_callback(a, x), with_gradients(a, x), with_partials(a, x)}[way];
}
