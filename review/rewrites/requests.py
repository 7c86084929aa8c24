"""Marking an exercise to rewrite, taking that back, and listing what is marked."""

from django.contrib.auth.models import User
from django.db.models import Case, QuerySet, When

from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Member, RewriteRequest
from corpus.wording import quoted
from review.decisions.history import acting
from review.decisions.lookup import required
from review.models import Action

MAX_COMMENT_LENGTH = 2000


def mark(
    corpus: Corpus,
    user: User,
    exercise_id: int,
    comment: str,
    assignee: str = "",
    twin: int | None = None,
    revision: int | None = None,
) -> Action:
    """Replaces the exercise's open request. `assignee` is a member's name, and `revision` the one that was shown."""
    with acting(corpus, user, "to rewrite") as edit:
        exercise, *_ = required(corpus, [exercise_id, twin or exercise_id])
        if not exercise.is_active:
            raise Refused(f"{quoted(exercise.content)} is retired. Restore it first.")
        if revision and not exercise.revisions.filter(pk=revision, digest=exercise.current.digest).exists():
            raise Refused(f"It has been rewritten in the meantime, and now reads {quoted(exercise.content)}.")
        assignee_id = _member_named(corpus, assignee).user_id if assignee else None
        earlier = list(open_for(exercise))
        if twin in (None, exercise.pk):
            twin = earlier[0].twin_id if earlier else None
        if [(each.comment, each.assignee_id, each.twin_id) for each in earlier] != [(comment, assignee_id, twin)]:
            edit.set(RewriteRequest, [each.pk for each in earlier], withdrawn=True)
            request = corpus.rewrite_requests.create(
                exercise=exercise,
                revision=exercise.current,
                twin_id=twin,
                comment=comment,
                assignee_id=assignee_id,
                author=user,
            )
            edit.note(RewriteRequest, "withdrawn", {request.pk: True}, {request.pk: False})
            edit.action.summary = f"Marked {quoted(exercise.content)} to rewrite. {request.remark}"
    return edit.action


def withdraw(corpus: Corpus, user: User, exercise: Exercise) -> Action:
    with acting(corpus, user, "to rewrite", f"Took {quoted(exercise.content)} off the list to rewrite") as edit:
        edit.set(RewriteRequest, open_for(exercise).values_list("pk", flat=True), withdrawn=True)
    return edit.action


def open_for(exercise: Exercise) -> QuerySet[RewriteRequest]:
    return RewriteRequest.objects.open().filter(exercise=exercise).select_related("assignee", "author").order_by("-id")


def listed(member: Member, state: str = "open", mine: bool = False) -> QuerySet[RewriteRequest]:
    """The member's own first, then those for anyone, then other people's; each in the order of the course."""
    rows = RewriteRequest.objects.open() if state == "open" else RewriteRequest.objects.rewritten()
    rows = rows.filter(corpus=member.corpus)
    whose = Case(When(assignee=member.user_id, then=0), When(assignee=None, then=1), default=2)
    return (
        (rows.filter(assignee=member.user_id) if mine else rows)
        .select_related("exercise__revision", "exercise__section", "twin__revision", "revision", "assignee", "author")
        .order_by(whose, "exercise__section__position", "exercise__position", "id")
    )


def _member_named(corpus: Corpus, name: str) -> Member:
    if member := corpus.members.filter(user__username=name).first():
        return member
    raise Refused(f"This corpus has no member called “{name}”.")
