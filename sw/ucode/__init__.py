"""The field engine's microcode: its compiler, its instruction-set model and the kernels."""
