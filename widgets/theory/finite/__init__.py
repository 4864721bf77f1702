"""Decision problems with finitely many states, actions and outcomes."""
