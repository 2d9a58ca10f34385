"""Campaigns, their members and house rules, and who may see and do what."""
