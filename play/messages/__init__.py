"""The table's chat: messages to everyone, to the GM, to chosen players or through a mind link."""
