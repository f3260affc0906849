"""Training as a recipe: segments, timelines, pausable jobs, and the cache."""
