from classroom.models.assignments import Assignment, Task
from classroom.models.families import FamilyLink
from classroom.models.groups import Group, SmallGroup, Student
from classroom.models.users import User

__all__ = ["Assignment", "FamilyLink", "Group", "SmallGroup", "Student", "Task", "User"]
