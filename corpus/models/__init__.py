from corpus.models.corpora import Corpus, Member, Role, Rule
from corpus.models.exercises import Exercise, Revision, Section
from corpus.models.jobs import Job, Worker

__all__ = ["Corpus", "Exercise", "Job", "Member", "Revision", "Role", "Rule", "Section", "Worker"]
