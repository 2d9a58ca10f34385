"""Settings, URLs, the server and the `psiweb` command."""
