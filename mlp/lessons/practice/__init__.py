"""Practice: questions drawn from a seed, answered by the core, and marked as they are typed."""
