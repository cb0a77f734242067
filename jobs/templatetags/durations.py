from django import template

register = template.Library()


@register.filter
def duration(seconds: float) -> str:
    """Django's `timesince` knows nothing shorter than a minute, which most jobs are."""
    minutes, seconds = divmod(max(round(seconds), 1), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"
