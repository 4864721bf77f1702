"""Frequentist and Bayesian views."""
