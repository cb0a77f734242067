from django import template

from srl.rolesets import count_senses

register = template.Library()
register.filter(count_senses)
