"""Reference values from mpmath, for sweeps of each function's domain."""
