"""Credible sets, confidence intervals and their coverage."""
