"""Tables in, networks in and out, and links."""
