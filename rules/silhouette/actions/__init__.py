"""The actions that are not psionic powers."""
