from typing import TYPE_CHECKING

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models

from campaigns.core.refs import REF_LENGTH, new_ref

if TYPE_CHECKING:
    from campaigns.accounts.devices import SessionStore


class Person(AbstractBaseUser):
    """An account, or a guest: someone with a name and no way to sign in but the cookie they hold."""

    ref = models.CharField(max_length=REF_LENGTH, unique=True, default=new_ref)
    name = models.CharField(max_length=60)
    username = models.CharField(max_length=150, unique=True, null=True)  # None for a guest
    is_owner = models.BooleanField(default=False)

    objects = BaseUserManager["Person"]()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def private_key(self) -> str:
        """The audience of what is for this person alone, whoever holds their seat."""
        return f"@{self.ref}"


class Device(AbstractBaseSession):
    """A browser's session. Its link to a person lets one query find a seat, and sign-out close sockets."""

    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="devices")

    @classmethod
    def get_session_store_class(cls) -> "type[SessionStore]":
        from campaigns.accounts.devices import SessionStore

        return SessionStore
