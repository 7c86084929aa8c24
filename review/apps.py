from django.apps import AppConfig


class Review(AppConfig):
    name = "review"

    def ready(self) -> None:
        from review.decisions.entries import follow_findings
        from similarity.runs import findings_published

        findings_published.connect(follow_findings)
