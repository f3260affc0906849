"""Two hidden neurons move the points until one line is enough."""
