"""What a GM does to scenes ahead of time."""
