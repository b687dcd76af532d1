# The point is right throughout the Spanish-speaking world, and is what most of its schools in the Americas teach.
DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = "\xa0"
