"""The one-time link that makes its holder the server's owner."""

from django.utils.crypto import salted_hmac

from campaigns.accounts.models import Person


def owner_token() -> str:
    return salted_hmac("rushlight.owner", "owner", algorithm="sha256").hexdigest()[:32]


def owner_path() -> str | None:
    """None once the server has an owner."""
    return None if Person.objects.filter(is_owner=True).exists() else f"/owner/{owner_token()}/"
