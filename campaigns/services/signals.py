"""Telling the apps above this one what has become of a seat or a campaign."""

from django.dispatch import Signal

# Sent inside a transaction with `member`, while the seat still has its user. With `heir`, that seat takes it over.
seat_emptying = Signal()
# Sent inside a transaction with `member`, when whoever held the seat no longer does.
seat_changed_hands = Signal()
# Sent inside a transaction with `campaign`, once it is marked as deleted.
campaign_closing = Signal()
# Sent inside a transaction with `campaign`, while it is still marked as deleted.
campaign_reopening = Signal()
# Sent inside a transaction with `member`, whose user is deleting their data.
seat_forgotten = Signal()
