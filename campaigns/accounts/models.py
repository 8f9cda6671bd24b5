from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils.crypto import salted_hmac

from campaigns.core.refs import REF_LENGTH, new_ref
lazy from campaigns.accounts.devices import SessionStore


class Person(AbstractBaseUser):
    """An account, or a guest: someone with a name and no way to sign in but the cookie they hold."""

    ref = models.CharField(max_length=REF_LENGTH, unique=True, default=new_ref)
    name = models.CharField(max_length=60)
    # The name with its case folded, or None for a guest.
    username = models.CharField(max_length=150, unique=True, null=True)  # noqa: DJ001
    is_owner = models.BooleanField(default=False)
    invited = models.BooleanField(default=False)  # by the owner, to start campaigns here

    objects = BaseUserManager["Person"]()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.username is None

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        # Not tied to the password, so that a guest who sets one stays signed in everywhere.
        # A change of password deletes the other devices instead, which closes their sockets too.
        return salted_hmac("rushlight.person", self.ref, secret, algorithm="sha256").hexdigest()

    @property
    def may_host(self) -> bool:
        """Whether they may start or import a campaign."""
        return not self.is_guest and bool(self.is_owner or self.invited or settings.OPEN_SIGN_UP)

    @property
    def private_key(self) -> str:
        """The audience of what is for this person alone, whoever holds their seat."""
        return f"@{self.ref}"


class Device(AbstractBaseSession):
    """A browser's session. Its link to a person lets one query find a seat, and sign-out close sockets."""

    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="devices")

    @classmethod
    def get_session_store_class(cls) -> type[SessionStore]:
        return SessionStore


class Ticket(models.Model):
    """A link that works once. Only a digest of its token is kept."""

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=20)
    person = models.ForeignKey(Person, models.CASCADE, related_name="tickets")  # who made it
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return self.purpose
