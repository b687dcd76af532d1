# The point is right throughout the Spanish-speaking world, and keeps numbers valid inside SVG attributes.
DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = "\xa0"
