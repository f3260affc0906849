"""tanh, ReLU and sigmoid on the same data, from the same initial weights."""
