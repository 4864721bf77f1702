"""Utility, and the worth of information."""
