"""Numerical parity of the CPU and the device, and the report that shows it."""
