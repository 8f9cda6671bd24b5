from django import template

from campaigns.tray.offers import Offer, offers

register = template.Library()


@register.simple_tag
def usual_dice() -> tuple[int, ...]:
    return 4, 6, 8, 10, 12, 20, 100


@register.simple_tag
def tray_offers() -> dict[str, Offer]:
    return offers()
