"""An encounter: its turn order, the moves that change it, and the time that passes in it."""
