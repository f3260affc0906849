"""Backprop: how a network finds the slope of its loss for every weight at once."""
