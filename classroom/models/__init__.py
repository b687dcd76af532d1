from classroom.models.assignments import Assignment, Task
from classroom.models.devices import Device
from classroom.models.groups import CodeTry, Group, Invitation, SmallGroup, Student
from classroom.models.households import HouseholdCode, HouseholdLink
from classroom.models.users import User

__all__ = [
    "Assignment",
    "CodeTry",
    "Device",
    "Group",
    "HouseholdCode",
    "HouseholdLink",
    "Invitation",
    "SmallGroup",
    "Student",
    "Task",
    "User",
]
