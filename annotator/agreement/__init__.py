"""How far people agree who annotated the same sentences apart.

versions (entries of full rounds) ─► tallies (counts) ─► reports (figures) ─► pages, api
                                  └► cases (the sentences behind one disagreement)
"""

from annotator.agreement.reports import Agreement, Figures, Report, agreement_of

__all__ = ["Agreement", "Figures", "Report", "agreement_of"]
