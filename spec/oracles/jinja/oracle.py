"""What Jinja2, as transformers sets it up, makes of a template."""

import warnings
from datetime import datetime

from transformers.utils import chat_template_utils
from transformers.utils.chat_template_utils import _compile_jinja_template

NOW = datetime(2027, 1, 3, 15, 4, 5, 6000)


class StoppedClock:
    now = staticmethod(lambda: NOW)


chat_template_utils.datetime = StoppedClock
warnings.simplefilter("ignore")


def render(source, variables):
    """The text, or None if Jinja2 refuses."""
    try:
        return _compile_jinja_template(source).render(**variables)
    except Exception:
        return None


def tagged(value):
    """Marks what JSON.parse would lose. `revive.js` restores it."""
    if isinstance(value, float):
        return {"$float": repr(value).replace("inf", "Infinity")}
    if isinstance(value, int) and abs(value) >= 2**53:
        return {"$int": str(value)}
    if isinstance(value, list):
        return [tagged(item) for item in value]
    if isinstance(value, dict):
        items = {key: tagged(item) for key, item in value.items()}
        return {"$map": list(items.items())} if any(key.isdigit() for key in items) else items
    return value


def case(source, variables):
    return {
        "source": source,
        "variables": tagged(variables),
        "now": NOW.isoformat(),
        "text": render(source, variables),
    }
