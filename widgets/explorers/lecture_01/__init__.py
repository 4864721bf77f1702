"""Decision problems."""
