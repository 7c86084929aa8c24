from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("corpus", "0001_initial")]

    operations = [migrations.AddField("section", "other_titles", models.TextField(default="[]"))]
