from typing import Any

from django.db import migrations
from django.db.models import F


def score_again(apps: Any, schema_editor: Any) -> None:
    """The score now reads each exercise by its type. Old results stay on show, as out of date, until the run ends."""
    apps.get_model("corpus", "Section")._base_manager.update(version=F("version") + 1)
    runs = apps.get_model("similarity", "Run").objects
    for pk in set(apps.get_model("similarity", "Profile").objects.values_list("corpus_id", flat=True)):
        if not runs.filter(corpus_id=pk, state="queued").update(full=True):
            runs.create(corpus_id=pk, full=True)


class Migration(migrations.Migration):
    dependencies = [("similarity", "0005_variety")]

    operations = [migrations.RunPython(score_again, migrations.RunPython.noop)]
