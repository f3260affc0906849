"""The stage that paints in the browser, and its talk with Python. No host is known here."""
