"""Estimation and admissibility."""
