"""Watch a network learn, rewind it, change it, and train on."""
