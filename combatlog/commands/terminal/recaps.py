"""A recap in the form that was asked for, with its links."""

from collections.abc import Iterator

import click

from combatlog.render import recap as told
from combatlog.render.text import paint
from combatlog.service.audience import Audience
from combatlog.service.log import Campaign
from combatlog.service.recaps import Recap


def links_for(
    form: str, recap: Recap, campaign: Campaign, *, links: bool, url: str | None
) -> told.Link | None:
    if url and not url.lower().startswith(("http://", "https://")):
        raise click.UsageError("--url is the server's address, such as http://192.168.1.20:8000.")

    def link(fight: int, entry: int) -> str | None:
        if url:
            view = "?view=players" if recap.is_for_players else ""
            return f"{url.rstrip('/')}/campaigns/{campaign.id}/fights/{fight}{view}#{entry}"
        return f"#{told.anchor(fight, entry)}" if form == "html" else None

    return link if links or url else None


def laid_out_as(
    form: str, recap: Recap, campaign: Campaign, *, links: bool, url: str | None
) -> Iterator[str]:
    linking = links_for(form, recap, campaign, links=links, url=url)
    if form == "html":
        from combatlog.render.html import framed_page

        body = told.as_html(recap, linking)
        if links and not url:
            audience = Audience(campaign, players=recap.is_for_players)
            fights = map(campaign.fight, dict.fromkeys(s.fight for s in recap.sections if s.fight))
            body += "".join(told.record_as_html(audience.view(fight)) for fight in fights)
        yield framed_page(recap.sections[0].title, f'<main class="narrow">{body}</main>')
    elif form == "chat":
        yield from _ruled_off(told.as_messages(recap, linking))
    else:
        yield from (told.as_markdown if form == "markdown" else told.as_text)(recap, linking)


def _ruled_off(messages: list[str]) -> Iterator[str]:
    for number, message in enumerate(messages, 1):
        if number > 1:
            yield from ["", paint(f"------ message {number} of {len(messages)} ------", "dim"), ""]
        yield message
