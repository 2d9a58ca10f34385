"""What a character has learnt, by subject, with its player's notes."""
