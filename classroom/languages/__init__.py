"""Who reads the site in which language."""
