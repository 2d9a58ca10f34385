"""Large imports and exports, which run in child processes."""
