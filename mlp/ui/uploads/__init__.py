"""What visitors have uploaded, and the memory that it takes. Nothing here draws."""
