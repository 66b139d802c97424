"""Routines and kernels, each written once for any field, curve or group."""
