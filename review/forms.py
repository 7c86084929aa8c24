from typing import Any

from django import forms

from corpus.errors import Refused


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The form's values, or a refusal that names each field at fault."""
    if form.is_valid():
        return form.cleaned_data
    faults = (
        " ".join(map(str, errors)) if name == "__all__" else f"{form[name].label}: {' '.join(map(str, errors))}"
        for name, errors in form.errors.items()
    )
    raise Refused(" ".join(faults))
