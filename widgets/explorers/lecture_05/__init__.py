"""The normal mean."""
