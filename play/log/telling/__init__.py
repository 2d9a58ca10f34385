"""A card in words: what was done, what came of it, and the dice. Only the card is read, so nothing here can leak."""
