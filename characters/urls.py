from django.urls import URLPattern, URLResolver

from characters import table_results
from characters.asks import urls as asks
from characters.creation import urls as creation
from characters.encounters import urls as encounters
from characters.portraits import urls as portraits
from characters.printing import urls as printing
from characters.screen import urls as screen
from characters.sessions import urls as sessions
from characters.sheets import urls as sheets
from characters.stash import urls as stash
from characters.workshop import urls as workshop

# Under /c/<campaign>/.
in_campaign: list[URLPattern | URLResolver] = [
    *sheets.in_campaign,
    *screen.in_campaign,
    *asks.in_campaign,
    *encounters.in_campaign,
    *creation.in_campaign,
    *sessions.in_campaign,
    *portraits.in_campaign,
    *printing.in_campaign,
    *workshop.in_campaign,
    *stash.in_campaign,
    *table_results.in_campaign,
]

outside: list[URLPattern | URLResolver] = [*printing.outside, *workshop.outside]
