"""Finding an account by its name, in any letter case."""

from django.contrib.auth.models import User


def account_named(name: str) -> User | None:
    """Case is folded here, since SQLite folds only ASCII. Of two that a database holds already, the exact one wins."""
    name = User.normalize_username(name)
    folded = name.casefold()
    alike = [each for each in User.objects.values_list("username", flat=True) if each.casefold() == folded]
    return User.objects.filter(username__in=[name] if name in alike else alike).order_by("pk").first()
