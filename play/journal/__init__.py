"""A page for each evening: what the log says of it, the GM's recap and the players' notes."""
