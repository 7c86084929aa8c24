from typing import Any

from django.apps import AppConfig


class Review(AppConfig):
    name = "review"

    def ready(self) -> None:
        from review.decisions.entries import follow_findings
        from similarity.runs import findings_published, run_ending

        findings_published.connect(follow_findings)
        run_ending.connect(_prepare_plan)


def _prepare_plan(corpus: Any, **_: Any) -> None:
    """So that the plan's first reader does not wait. Planning loads NumPy, which not every process needs."""
    from review.planning import needs

    needs.bring_up_to_date(corpus)
