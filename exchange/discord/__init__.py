"""Mirroring public entries to a Discord channel."""
