"""Finding an account by its name, in any letter case."""

from django.contrib.auth.models import User


def names_like(name: str) -> list[str]:
    """Case is folded here, since SQLite folds only ASCII."""
    folded = User.normalize_username(name).casefold()
    return [each for each in User.objects.values_list("username", flat=True) if each.casefold() == folded]


def account_named(name: str) -> User | None:
    """Where a database already holds two names that are alike, only the exact spelling finds either."""
    alike = names_like(name)
    return User.objects.filter(username=alike[0] if len(alike) == 1 else User.normalize_username(name)).first()
