"""Descent: how a network finds its weights."""
