"""What one person can take away: a character, the log, a dossier, the journal, or all of an account."""
