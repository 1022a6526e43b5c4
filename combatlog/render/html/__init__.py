"""A fight as one page that opens offline, or that follows the fight from a server.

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
from combatlog.render.html.bundle import script_from
from combatlog.render.html.reel import Edition, Reel
from combatlog.service.view import View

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
    """It has a query, to which the page adds how far it has got."""
    at: str
    home_url: str


def replay_page(view: View, steps: Sequence[Step], *, as_played: bool = False) -> str:
    return fight_page(Reel().edition(view, steps), as_played=as_played)


def fight_page(edition: Edition, live: Live | None = None, *, as_played: bool = False) -> str:
    # With no `<` in it, nothing that a user typed can close the element that holds it.
    data = json.dumps(edition.data, separators=(",", ":")).replace("<", "\\u003c")
    script, style = script_from("main.js"), _joined("page.css", "replay.css")
    return _TEMPLATES.get_template("replay.html").render(
        title=edition.about["name"],
        edition=edition.about,
        as_played=as_played,
        style=style,
        policy=_policy(style, *_running(script, bool(live)), "form-action 'none'"),
        script=script,
        data=data,
        live=live,
    )


@cache
def table_page() -> str:
    """The GM's screen and a seat are one page, which holds nothing of any campaign."""
    script, style = script_from("table/main.js"), _joined("page.css", "replay.css", "table.css")
    running = f"script-src {_digest(script)}", "connect-src 'self'", "form-action 'self'"
    return _TEMPLATES.get_template("table.html").render(
        title="The table", style=style, policy=_policy(style, *running), script=script
    )


def framed_page(title: str, body: str, live: Live | None = None, *, is_served: bool = False) -> str:
    """`title` is text, and `body` is markup that is already escaped."""
    script, style = script_from("listing.js") if is_served else "", _joined("page.css")
    return _TEMPLATES.get_template("page.html").render(
        title=title,
        style=style,
        policy=_policy(style, *_running(script, is_served), "form-action 'self'"),
        script=script,
        body=body,
        live=live,
    )


def _running(script: str, is_served: bool) -> list[str]:
    return [f"script-src {_digest(script)}"] * bool(script) + ["connect-src 'self'"] * is_served


def _policy(style: str, *allowed: str) -> str:
    always = ["default-src 'none'", "base-uri 'none'", "img-src data:"]
    return "; ".join([*always, f"style-src {_digest(style)}", *allowed])


@cache
def _joined(*names: str) -> str:
    return "\n".join(files(__name__).joinpath(name).read_text(encoding="utf-8") for name in names)


@cache
def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
