"""One neuron solves AND and OR, fails XOR, and so the lessons begin."""
