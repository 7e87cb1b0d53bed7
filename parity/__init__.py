"""The twin manifest: which functions have an OpenCL twin, and whether the two still agree."""
