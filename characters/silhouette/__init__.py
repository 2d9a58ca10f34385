"""The rows and pages of Silhouette sheets."""
