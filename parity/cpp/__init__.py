"""Reads C++ without a compiler: its tokens, its definitions and the names that they use."""
