"""Forecasting a fight: who is in it, playing it many times, and where the danger lies."""
