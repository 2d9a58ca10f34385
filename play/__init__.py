"""The table: rolls, their effects, the log, the live feed and encounters."""
