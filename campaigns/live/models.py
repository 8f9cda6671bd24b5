from django.db import models


class Presence(models.Model):
    """Who is connected to one server process, for the other processes to read."""

    process = models.CharField(max_length=32, primary_key=True)
    seats = models.JSONField()  # campaign id to seat refs
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.process
