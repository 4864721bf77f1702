"""Classification and testing."""
