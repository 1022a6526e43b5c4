"""A fight as one page that opens offline.

`replay_data` is all that the page shows, and `replay_page` is the page with that data in it.
Given `Live`, the page follows a fight that is still going on.

`framed_page` gives any other page the same head, stylesheet and content policy. Its body can use
`header.masthead` (with `a.home`, `p.eyebrow` and `h1`), `main.narrow`, `.card`, `ul.links`,
`.chip`, `.dim`, `.problem`, and plain tables, forms and buttons. It can have no `style` attributes.
"""

import json
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from combatlog.engine.history.timeline import Step
from combatlog.render.html.bundle import replay_script
from combatlog.render.html.frames import replay_data
from combatlog.service.view import View

__all__ = ["Live", "framed_page", "replay_data", "replay_page"]

_TEMPLATES = Environment(
    loader=PackageLoader(__name__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Live(NamedTuple):
    """Addresses on the page's own origin."""

    stream_url: str
    """Server-sent. A `message`, a `state` or a reconnection makes the page fetch `data_url`."""
    data_url: str
    """Answers with `replay_data`."""
    home_url: str


def replay_page(view: View, steps: Sequence[Step], live: Live | None = None) -> str:
    data = replay_data(view, steps)
    # With no `<` in it, nothing that a user typed can close the element that holds it.
    packed = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    script = replay_script()
    style = _joined("page.css", "replay.css")
    allowed = [f"script-src {_digest(script)}", *["connect-src 'self'"] * bool(live)]
    return _TEMPLATES.get_template("replay.html").render(
        title=data["name"],
        style=style,
        policy=_policy(style, *allowed, "form-action 'none'"),
        script=script,
        data=packed,
        live=live,
    )


def framed_page(title: str, body: str) -> str:
    """A page with no script. `title` is text, and `body` is markup that is already escaped."""
    style = _joined("page.css")
    return _TEMPLATES.get_template("page.html").render(
        title=title, style=style, policy=_policy(style, "form-action 'self'"), body=body
    )


def _policy(style: str, *allowed: str) -> str:
    always = ["default-src 'none'", "base-uri 'none'", "img-src data:"]
    return "; ".join([*always, f"style-src {_digest(style)}", *allowed])


@cache
def _joined(*names: str) -> str:
    return "\n".join(files(__name__).joinpath(name).read_text(encoding="utf-8") for name in names)


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
