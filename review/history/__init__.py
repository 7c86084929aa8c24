from review.history.actions import Edit, acting, may_undo, undo
from review.history.announcing import announce

__all__ = ["Edit", "acting", "announce", "may_undo", "undo"]
