import json

from django.http import HttpRequest, HttpResponse

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import change, page, show
from campaigns.core.write import Write
from campaigns.settings import choices
from rules.web.controls import controls


@page(Role.NARRATOR)
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game, now = viewer.campaign.game, choices.choices_of(viewer.campaign)
    return show(
        viewer,
        "settings/page.html",
        general=controls(choices.General, now),
        house_rules=controls(game.options, now, game.scene()),
        based_on=json.dumps(now),
        saved="saved" in request.GET,
    )


@change(Role.NARRATOR)
def save(request: HttpRequest, write: Write) -> str:
    choices.save(write, request.POST)
    return f"{write.viewer.link('settings')}?saved"
