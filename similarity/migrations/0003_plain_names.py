from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("similarity", "0002_pair_states")]

    operations = [
        migrations.RenameModel("WideFamily", "CorpusFamily"),
        migrations.CreateModel("CrossResult", [], options={"proxy": True}, bases=("similarity.result",)),
        migrations.CreateModel("SectionResult", [], options={"proxy": True}, bases=("similarity.result",)),
    ]
