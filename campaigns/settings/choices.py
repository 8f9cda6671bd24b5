"""Settings as one flat set of named choices, so that a form changes only those its user changed."""

import json
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import Field

from campaigns.core.models import LONGEST_NAME, Campaign
from campaigns.core.write import Write
from rules.errors import Refusal
from rules.records import Line, Record, announce, term
from rules.translation import gettext_noop
from rules.values import Value
from rules.web.reading import read


class General(Value):
    name: str = Field(title=gettext_noop("Campaign name"), min_length=1, max_length=LONGEST_NAME)
    hide_odds: bool = Field(
        False,
        title=gettext_noop("Hide the odds"),
        description=gettext_noop("Roll buttons no longer show their chance of success."),
    )


def choices_of(campaign: Campaign) -> dict[str, Any]:
    options = campaign.game.options.checked(campaign.data.get("options", {}))
    return {**options.stored(), "name": campaign.name, "hide_odds": not campaign.shows_odds}


def _shown(form: QueryDict, now: dict[str, Any]) -> dict[str, Any]:
    """What the form held when it was drawn."""
    try:
        shown = json.loads(form.get("based_on", "{}"))
        return {key: shown.get(key, value) for key, value in now.items()}
    except ValueError, AttributeError, RecursionError:
        raise Refusal(_("This page is out of date. Reload it and try again.")) from None


def save(write: Write, form: QueryDict) -> None:
    campaign, now = write.campaign, choices_of(write.campaign)
    rules, shown = campaign.game.options, _shown(form, now)
    typed = read(General, form) | read(rules, form)
    changed = {key: value for key, value in typed.items() if value not in (shown[key], now[key])}
    titles = {key: field.title or key for key, field in (General.model_fields | rules.model_fields).items()}
    for key in changed:
        if now[key] != shown[key]:
            reason = _(
                "Someone has just changed this to “{value}”. Reload the page before changing it again."
            )
            raise Refusal(reason.format(value=now[key]), key)
    if not changed:
        return
    wanted = now | changed
    general = General.checked({key: wanted[key] for key in General.model_fields})
    options = rules.checked({key: wanted[key] for key in rules.model_fields})
    data = {**campaign.data, "options": options.stored()}
    if "hide_odds" in changed:
        data["hide_odds"] = general.hide_odds
    write.update_campaign(name=general.name, data=data)
    lines = tuple(_line(titles[key], value) for key, value in changed.items())
    write.log("settings.changed", Record(title=announce("settings.changed"), entries=lines))


def _line(title: str, value: object) -> Line:
    if isinstance(value, bool):
        return announce("settings.on" if value else "settings.off", setting=term(title))
    return announce("settings.set", setting=term(title), value=str(value))
