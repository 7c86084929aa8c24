from typing import Any

from django.db import migrations, models


def tick_those_that_passed(apps: Any, _: Any) -> None:
    apps.get_model("review", "Screened").objects.filter(passed=True).update(ticked=True)


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0004_fill_decisions"),
    ]

    operations = [
        migrations.AddField(
            model_name="screened",
            name="finding",
            field=models.CharField(blank=True, default="", max_length=10),
        ),
        migrations.AddField(
            model_name="screened",
            name="ticked",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(tick_those_that_passed, migrations.RunPython.noop),
    ]
