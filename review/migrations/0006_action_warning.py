from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0005_screening_findings"),
    ]

    operations = [
        migrations.AddField(
            model_name="action",
            name="warning",
            field=models.TextField(blank=True),
        ),
    ]
