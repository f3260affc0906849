"""Without activations, ten layers do what one does."""
