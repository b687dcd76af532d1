from django import template

from classroom.accounts.two_step import schools_requiring_it

register = template.Library()
register.filter(schools_requiring_it)
