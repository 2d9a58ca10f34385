"""The JSON API. It uses the pages' own services, and sees what its token's member sees."""
