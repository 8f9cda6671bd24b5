"""The session engine: Django's, with each row tied to its person."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db

from campaigns.accounts.models import Device


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Device]:
        return Device

    def create_model_instance(self, data: dict[str, Any]) -> Device:
        device = super().create_model_instance(data)
        assert isinstance(device, Device)
        device.person_id = data.get(SESSION_KEY)
        return device

    def _validate_session_key(self, key: str | None) -> bool:
        # A quoted cookie can spell a NUL, which PostgreSQL cannot compare.
        return bool(key and key.isalnum() and super()._validate_session_key(key))  # type: ignore[misc]
