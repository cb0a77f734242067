from hypothesis import given
from hypothesis import strategies as st

from srl.reports import MATRIX_ROLES, confusion_matrix
from treebank.frames import Argument, Frame
from treebank.role_scores import score_roles

ROLES = st.sampled_from(["", *(f"R{number}" for number in range(20))])


def score(pairs):
    return score_roles([[Frame(2, "", (Argument(1, role),))] for role in pair] for pair in pairs)


def test_missed_and_spurious_arguments_have_a_column_and_a_row():
    matrix = confusion_matrix(score([("A0", "A0"), ("A0", ""), ("", "A1")]))
    assert matrix["roles"] == ["A0", "A1", "(none)"]
    assert [row["counts"] for row in matrix["rows"]] == [[1, 0, 1], [0, 0, 0], [0, 1, 0]]


@given(st.lists(st.tuples(ROLES, ROLES).filter(any), min_size=10, max_size=40))
def test_pooling_rare_roles_loses_no_count(pairs):
    matrix = confusion_matrix(score(pairs))
    assert len(matrix["roles"]) <= MATRIX_ROLES + 2
    assert sum(sum(row["counts"]) for row in matrix["rows"]) == len(pairs)
