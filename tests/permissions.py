"""Who may use each route. This is written out apart from the views, so that the walk can hold them to it.

"viewer/admin" means that a viewer may read and that it takes an admin to write. "login" is anyone with an
account, "creator" an admin of any project, and "author" the annotator who wrote the thing.
"""

_BY_NEED = {
    "anyone": "healthz schema projects: login setup join api-join reset",
    "login": "demo projects: list account password_change logout api-tokens api-token"
    " deletion: projects api-projects",
    "login/creator": "projects: api-projects",
    "creator": "transfer: import api-import",
    "viewer": """
        projects: members
        jobs: list detail api-jobs api-job
        annotator: home corpora layers sentences review next team scheme guide discussions ask
            releases release release-comparison
            api-corpora api-pipelines api-sentences api-acceptance api-rule-set-text api-next api-workloads
            api-mlf-why api-mlf-revisions api-roles-revisions api-release api-release-comparison api-ask
            api-scheme api-scheme-coverage api-threads api-open-flags
        learner: rules rule-set rule diff layers api-layer-rules api-draft-start api-rule api-rule-matches
        srl: roles audit grids api-doubts api-why
    """,
    "viewer/annotator": "annotator: api-mlf api-roles api-comments",
    "viewer/curator": "learner: api-diff api-scores api-layer-scores srl: api-rolesets",
    "viewer/admin": """
        projects: api-project api-members api-member
        annotator: api-layers api-rule-sets api-releases api-plan api-assignments api-guidelines
    """,
    "author": "annotator: api-comment",
    "annotator": """
        annotator: practice api-flags api-flag api-thread api-mlf-drafts api-roles-drafts api-parse-facts
            api-practice api-practice-next api-mlf-practice api-roles-practice
        learner: api-rule-from-correction
    """,
    "curator": """
        annotator: exports export-file agreement disputes dispute corrections correction
            api-export api-export-losses api-release-file api-agreement api-agreement-cases
            api-disputes api-mlf-dispute api-roles-dispute
            api-corrections api-correction api-correction-changes api-correction-apply api-correction-undo
        learner: api-relearn
        srl: api-label api-grid api-audit
    """,
    "admin": """
        projects: api-invitations api-invitation api-reset
        jobs: api-cancel api-retry
        transfer: export api-export
        deletion: corpora corpus project api-corpora api-corpus-deletion api-corpus-restore api-corpus-erase
            api-project-deletion api-project-restore api-project-erase
        annotator: api-layer-use api-import api-import-preview api-rule-set-use api-assignment api-requeue
            api-scheme-types api-scheme-type api-scheme-example api-scheme-roles api-scheme-role
        learner: write edit api-pin api-rollback
            api-draft-check api-draft-open api-draft-matches api-draft-changes api-draft-save
    """,
}


def _names(text):
    namespace = ""
    for word in text.split():
        if word.endswith(":"):
            namespace = word
        else:
            yield namespace + word


NEEDS = {name: need for need, text in _BY_NEED.items() for name in _names(text)}
