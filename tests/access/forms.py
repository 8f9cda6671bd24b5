"""Every form, taken from the pages that offer it."""

from unittest.mock import patch

from django.http import QueryDict

from tests.access.crawling import Form, crawl, declared, route_of
from tests.access.routes import ROUTES, VIEWING, member_called
from tests.access.sending import send

# These act outside the database, so a test cannot take them back.
UNSAFE = {route.name for route in ROUTES if route.group.endswith("!")}


def forms_of(table, only=None):
    """(member, form) for one form of each sort, and a bare one for each route that no page offered."""
    found = {}
    actions = [table.player.url("form", table.ids["wren"], name) for name in table.game.all_actions]
    for member in (table.player, table.narrator):
        for _address, response in crawl(member, declared(table, only=only) + actions, only):
            for form in response.page.forms:
                if sort := route_of(form.path):
                    found.setdefault((form.method, *sort[:2], bool(form.texts)), (member, form))
    offered = {sort[:2] for sort in found}
    for route in ROUTES:
        people = sorted(route.allowed - {VIEWING}, key=lambda who: (who != "narrator", who))
        for method in route.methods if people and not only else ():
            if (method, route.name) not in offered:
                form = Form(method, route.path(table.ids), route.form(table.ids))
                found.setdefault((method, route.name), (member_called(table, people[0]), form))
    return [pair for sort, pair in found.items() if sort[1] not in UNSAFE]


def fields_read(member, form):
    """The form's own fields, and any others that its view looks for."""
    names = {*form.values, *form.options}

    def spy(original):
        def look(self, name, *default):
            names.add(name)
            return original(self, name, *default)

        return look

    spies = {name: spy(getattr(QueryDict, name)) for name in ("__getitem__", "__contains__", "getlist")}
    with patch.multiple(QueryDict, **spies):
        send(member, form.method, form.path, form.filled())
    return sorted(names - {"csrfmiddlewaretoken"})
