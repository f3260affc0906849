"""What networks can represent (collapse, Boolean functions, approximation), and how they learn."""
