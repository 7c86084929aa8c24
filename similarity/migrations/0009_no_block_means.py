from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("similarity", "0008_find_stage")]

    operations = [migrations.RemoveField("result", "block_means")]
