from classroom.models.assignments import Assignment, Task
from classroom.models.families import FamilyCode, FamilyLink
from classroom.models.groups import CodeTry, Group, Invitation, SmallGroup, Student
from classroom.models.users import User

__all__ = [
    "Assignment",
    "CodeTry",
    "FamilyCode",
    "FamilyLink",
    "Group",
    "Invitation",
    "SmallGroup",
    "Student",
    "Task",
    "User",
]
