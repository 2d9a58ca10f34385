"""Data in and out: files, spreadsheets, Discord and the JSON API."""
