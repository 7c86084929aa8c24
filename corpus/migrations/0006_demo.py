from typing import Any

from django.db import migrations, models


def mark_the_demo(apps: Any, schema_editor: Any) -> None:
    apps.get_model("corpus", "Corpus").objects.filter(name="Demo course (model-written)").update(is_demo=True)


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0005_source_files"),
    ]

    operations = [
        migrations.AddField(
            model_name="corpus",
            name="is_demo",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_the_demo, migrations.RunPython.noop),
    ]
