"""What every page's state is made of, and how typed numbers get into it."""
