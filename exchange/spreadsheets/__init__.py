"""A roster and its secrets, from a spreadsheet and to one."""
