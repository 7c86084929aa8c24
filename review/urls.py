"""The list of corpora, and every page and endpoint of one. Each package lists its own, below `corpora/<id>/`."""

from django.urls import URLPattern, URLResolver, include, path

from review.analysis import urls as analysis
from review.calibration import urls as calibration
from review.calibration.evaluation import urls as evaluation
from review.editing import urls as editing
from review.families import urls as families
from review.history import urls as history
from review.labelling import urls as labelling
from review.pairs import urls as pairs
from review.planning import urls as planning
from review.reordering import urls as reordering
from review.reports import urls as reports
from review.rewrites import urls as rewrites
from review.screening import urls as screening
from review.setup import urls as setup
from review.setup.home import home
from review.topics import urls as topics
from review.transfer import urls as transfer
from review.transfer.demo import open_demo
from review.triage import urls as triage

_PACKAGES = (
    analysis,
    pairs,
    history,
    transfer,
    triage,
    families,
    topics,
    editing,
    rewrites,
    reports,
    labelling,
    planning,
    screening,
    reordering,
    calibration,
    evaluation,
    setup,
)

pages: list[URLPattern | URLResolver] = [
    path("", home, name="home"),
    path("demo/", open_demo, name="demo"),
    path("corpora/<int:corpus_id>/", include([url for package in _PACKAGES for url in package.pages])),
]
api = [path("corpora/<int:corpus_id>/", include([url for package in _PACKAGES for url in package.api]))]
