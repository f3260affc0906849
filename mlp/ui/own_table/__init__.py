"""The dialog that takes a visitor's own table in."""
