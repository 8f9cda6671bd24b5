import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.core.refs


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Creature",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ref", models.CharField(default=campaigns.core.refs.new_ref, max_length=10, unique=True)),
                ("system", models.CharField(max_length=40)),
                ("kept", models.BooleanField(default=False)),
                ("batch", models.CharField(max_length=64)),
                ("touched", models.DateTimeField(default=django.utils.timezone.now)),
                ("version", models.PositiveIntegerField(default=0)),
                ("data", models.JSONField(default=dict)),
                ("before", models.JSONField(default=dict)),
                ("name", models.CharField(max_length=200)),
                ("rung", models.CharField(max_length=40)),
                ("tags", models.TextField(blank=True)),
                ("words", models.TextField(blank=True)),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="creatures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["owner", "system", "kept"], name="creatures_of")],
            },
        ),
    ]
