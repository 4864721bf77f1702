"""Predicting and comparing."""
