from django import forms

from review.decisions.verdicts import MAX_REASON
from review.models import Label, Verdict


class VerdictForm(forms.Form):
    label = forms.ChoiceField(choices=Label)
    reason = forms.CharField(required=False, max_length=MAX_REASON)
    direction = forms.ChoiceField(choices=Verdict.Direction, required=False)
    digest_a = forms.CharField()
    digest_b = forms.CharField()
