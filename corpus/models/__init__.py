from corpus.models.corpora import Corpus, Member, Role, Rule
from corpus.models.exercises import Exercise, Revision, Section
from corpus.models.exports import ExportPiece, PreparedExport
from corpus.models.imports import Import, Staging, Upload
from corpus.models.jobs import Job, Worker
from corpus.models.rewrites import RewriteRequest
from corpus.models.source_files import SourceFile

__all__ = [
    "Corpus",
    "Exercise",
    "ExportPiece",
    "Import",
    "Job",
    "Member",
    "PreparedExport",
    "Revision",
    "RewriteRequest",
    "Role",
    "Rule",
    "Section",
    "SourceFile",
    "Staging",
    "Upload",
    "Worker",
]
