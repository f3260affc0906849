"""A visitor's own table: the dialog that takes it in, and where it is kept."""
