"""Minimax and Bayes rules."""
