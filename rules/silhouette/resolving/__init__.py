"""From a chosen action to its dice, its odds and the harm that it does."""
