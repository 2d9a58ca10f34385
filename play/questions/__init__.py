"""A roll's question, the GM's replies to it, and sharing either with the table."""
