"""What networks can represent: collapse, Boolean functions and approximation."""
