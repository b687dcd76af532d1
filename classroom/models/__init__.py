from classroom.models.assignments import Assignment, Task
from classroom.models.devices import Device
from classroom.models.fluency_goals import FluencyGoal
from classroom.models.groups import CodeTry, Group, Invitation, SmallGroup, Student
from classroom.models.households import HouseholdCode, HouseholdLink
from classroom.models.users import User

__all__ = [
    "Assignment",
    "CodeTry",
    "Device",
    "FluencyGoal",
    "Group",
    "HouseholdCode",
    "HouseholdLink",
    "Invitation",
    "SmallGroup",
    "Student",
    "Task",
    "User",
]
