"""People, with or without a password, and the limits on what one may do."""
