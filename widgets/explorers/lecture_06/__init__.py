"""The binomial and conjugacy."""
