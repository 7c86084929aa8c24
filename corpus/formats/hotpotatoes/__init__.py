"""Hot Potatoes: JCloze, JQuiz, JMatch and JMix."""

from corpus.formats.definition import Format, Match

FORMAT = Format(
    __name__,
    (".jcl", ".jqz", ".jmt", ".jmx"),
    lambda file: Match.SURE if file.root_tag.startswith("hotpot-") else Match.NO,
)
