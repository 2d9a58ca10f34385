"""Psi Morphs (dreamfathom.com)."""
