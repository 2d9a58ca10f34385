"""Weapons, armor and other things that are carried: their catalogue, their use, and changing them."""
