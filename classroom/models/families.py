"""The first migration, which is released and so cannot change, looks for this default here."""

from classroom.models.households import new_household_code as new_family_code

__all__ = ["new_family_code"]
