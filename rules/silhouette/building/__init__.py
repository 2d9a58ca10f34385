"""Making and advancing a character: prices, legality, advice and presets."""
