"""Silhouette CORE (Dream Pod 9) with the psionics of John Prins."""
