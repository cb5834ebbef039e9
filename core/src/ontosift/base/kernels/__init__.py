"""Compiled loops. An edit in any `kernels` folder invalidates every cached kernel."""
