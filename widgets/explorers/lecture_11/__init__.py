"""Computing a posterior."""
