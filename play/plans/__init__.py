"""A scene's places, drawn to scale."""
