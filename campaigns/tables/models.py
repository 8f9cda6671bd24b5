from django.db import models

from campaigns.accounts.models import Person
from campaigns.core.refs import REF_LENGTH, new_ref
from rules.tables.table import Table


class LibraryTable(models.Model):
    """A table that belongs to a person, across campaigns."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="library_tables")
    ref = models.CharField(max_length=REF_LENGTH, unique=True, default=new_ref)
    data = models.JSONField()  # a `Table`
    binned = models.DateTimeField(null=True)  # when it went in the bin

    def __str__(self) -> str:
        return str(self.data["name"])

    @property
    def table(self) -> Table:
        return Table.model_validate(self.data)
