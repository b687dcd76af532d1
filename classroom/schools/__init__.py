"""Schools: their people, their list, their new year and their figures."""
