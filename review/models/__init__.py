from review.models.calibration import Adoption, Evaluation, Evidence, Learning, Ranking, Rescoring
from review.models.findings import Entry, EntryMember, VariantOrder
from review.models.history import Action
from review.models.labelling import AcceptedContradiction, Assignment
from review.models.planning import Need, Note, Reordering, SectionOrder
from review.models.screening import Batch, Screened
from review.models.setup import Deletion
from review.models.verdicts import ALLOWS_RETIRING, COUNTS_AS_REDUNDANT, Consensus, Kept, Label, Verdict

__all__ = [
    "ALLOWS_RETIRING",
    "AcceptedContradiction",
    "Action",
    "Adoption",
    "Assignment",
    "Batch",
    "COUNTS_AS_REDUNDANT",
    "Consensus",
    "Deletion",
    "Entry",
    "EntryMember",
    "Evaluation",
    "Evidence",
    "Kept",
    "Label",
    "Learning",
    "Need",
    "Note",
    "Ranking",
    "Reordering",
    "Rescoring",
    "Screened",
    "SectionOrder",
    "VariantOrder",
    "Verdict",
]
