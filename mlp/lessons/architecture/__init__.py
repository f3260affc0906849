"""Layers and their shapes, one forward pass, and the same network as code."""
