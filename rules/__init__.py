"""The resolution engine and the catalogues of both games. Pure Python: it reads frozen values and writes nothing."""
