"""Who may use each URL. This is written apart from the views on purpose: a new URL needs a decision here."""

from corpus.models import Role

OPEN_TO_ALL = "sign-in sign-in-link sign-out invitation health"
# They concern only the person's own account and corpora.
SIGNED_IN = """
    home demo account change-password make-token revoke-token api-docs
    api:schema api:account api:password api:tokens api:token api:accept-invitation api:corpora
"""

_LEAST_ROLE = {
    ("GET", Role.VIEWER): """
        overview statistics share-report
        status members history pair section section-tree section-strip section-pairs section-exercises
        import-template export export-download triage triage-next finding family wide-families
        topics exercises exercise labels export-labels agreement rule planning planning-file trend brief
        brief-markdown brief-json section-families calibration near-misses threshold-statistics evaluation weights
        api:corpus api:members api:member api:runs api:results api:result api:scores api:pair api:history
        api:import-template api:export api:export-prepared api:export-losses api:export-changes
        api:triage api:triage-pair api:family
        api:findings api:finding-counts api:finding
        api:wide-families api:joining api:wide-family api:topics api:topic-index api:exercises api:exercise
        api:exercise-revisions api:exercise-neighbours api:exercise-verdicts api:sections api:section api:labels
        api:export-labels api:agreement api:rule api:planning api:planning-file api:trend api:brief
        api:brief-markdown api:section-families api:withdrawn-notes api:calibration api:threshold-statistics
        api:near-misses api:evaluations api:evaluation
        rewrites api:rewrites report section-report api:report coverage api:coverage
    """,
    ("GET", Role.REVIEWER): "label settle contradictions api:settle api:contradictions api:stale",
    ("GET", Role.EDITOR): """
        import import-preview import-bad-rows duplicates stranded add-exercise edit-exercise sections import-labels
        keep-varied screening batch download-batch api:download-batch
        reorder reorder-section proposal proposal-section export-proposal
        api:imports api:import api:copies api:keep-varied api:screening api:batch api:reorder api:proposal
        api:proposal-orders api:export-proposal request-rewrite
        batch-report api:batch-report api:batch-wishes
    """,
    ("GET", Role.OWNER): "settings api:invitations",
    ("POST", Role.VIEWER): "leave api:leave export-download api:export-prepared",
    ("POST", Role.REVIEWER): """
        judge undo deal answer-turn skip-turn undo-turn settle-pair contradictions
        api:judge api:undo api:deal api:answer-turn api:skip-turn api:settle-pair api:contradictions
    """,
    ("POST", Role.EDITOR): """
        analyse import import-preview import-apply import-discard finding duplicates decide-pair family topics
        add-exercise try-exercise move-exercises lock-exercises unlock-exercises retire-exercises restore-exercises
        edit-exercise sections change-section import-labels rule keep-varied family-note screening import-drafts
        tick-drafts syllabus keep-duplicates
        reorder apply-proposal discard-proposal evaluate
        api:runs api:imports api:import-apply api:finding api:keep-all
        api:copies api:triage-pair api:family api:topic-index
        api:exercises api:try-exercise api:move-exercises api:lock-exercises api:retire-exercises
        api:restore-exercises api:exercise api:sections api:import-labels api:rule api:keep-varied api:screening
        api:import-drafts api:reorder api:apply-proposal api:evaluations request-rewrite withdraw-rewrite
    """,
    ("POST", Role.OWNER): """
        change-role remove-member invite withdraw-invitation apply-threshold set-threshold unpin-evidence
        answer-refit adopt-weights settings delete-corpus api:invitations api:evidence api:weights api:refit
    """,
    ("PUT", Role.EDITOR): "api:family-note api:syllabus api:request-rewrite",
    ("PUT", Role.OWNER): "api:threshold",
    ("PATCH", Role.EDITOR): "api:import api:section",
    ("PATCH", Role.OWNER): "api:member api:corpus",
    ("DELETE", Role.REVIEWER): "api:answer-turn",
    ("DELETE", Role.EDITOR): "api:import api:topic-index api:proposal api:request-rewrite",
    ("DELETE", Role.OWNER): "api:member api:invitation api:evidence api:corpus",
}

LEAST_ROLE = {(name, method): role for (method, role), names in _LEAST_ROLE.items() for name in names.split()}
IN_A_CORPUS = sorted({name for name, _ in LEAST_ROLE})
READABLE = sorted(name for name, method in LEAST_ROLE if method == "GET")
