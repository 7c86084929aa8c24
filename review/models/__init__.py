from review.models.calibration import Adoption, Evaluation, Learning, Rescoring
from review.models.history import Action
from review.models.labelling import Turn, Upheld
from review.models.planning import Note, Reordering, SectionOrder
from review.models.screening import Batch, Screened
from review.models.setup import Deletion
from review.models.verdicts import Verdict

__all__ = [
    "Adoption",
    "Deletion",
    "Evaluation",
    "Learning",
    "Rescoring",
    "Batch",
    "Note",
    "Reordering",
    "Screened",
    "SectionOrder",
    "Action",
    "Turn",
    "Upheld",
    "Verdict",
]
