"""The rows and pages of Psi Morphs sheets."""
