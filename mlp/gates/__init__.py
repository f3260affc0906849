"""A network on the four rows of a gate, as the Start and XOR lessons both show it."""
