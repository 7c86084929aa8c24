"""Print LANGUAGE=FOLDER for each pipeline in use, so that the baseline tags with the same ones."""

from corpus.models import Revision
from similarity.engine.language.pipelines import install
from similarity.profiles import pipeline_sources

for language in Revision.objects.values_list("language", flat=True).distinct():
    print(f"{language}={install(language, pipeline_sources(), str)}")
