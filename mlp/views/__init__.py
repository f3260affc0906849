"""What a lesson declares: its views, their controls and parts, and its guided steps."""
