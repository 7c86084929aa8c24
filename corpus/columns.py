"""Reading whole numbers from rows by the hundred thousand, straight into arrays."""

from typing import Any

import numpy as np
from django.db.models import Aggregate, QuerySet, TextField


class _Listed(Aggregate):
    """A column as one text, which is read several times faster than its rows."""

    function = "GROUP_CONCAT"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRING_AGG((%(expressions)s)::text, ',')")


def integers(rows: QuerySet[Any], *columns: Any) -> list[np.ndarray]:
    """An array for each field or expression, none of which may be null. The rows come in no certain order."""
    texts = rows.aggregate(**{f"column_{place}": _Listed(column) for place, column in enumerate(columns)})
    return [np.fromstring(text or "", np.int64, sep=",") for text in texts.values()]
