from treebank.agreement import marks_of, role_differences


def causes(first, second):
    return [
        (cause.kind, *cause.labels) for cause, _, _ in role_differences(marks_of(first), marks_of(second))
    ]


def test_a_frame_that_one_lacks_is_one_difference():
    assert causes([(2, "play.01", [(1, "ARG0"), (4, "ARG1")])], []) == [("predicate",)]


def test_senses_differ_apart_from_roles():
    assert causes([(2, "play.01", [(1, "ARG0")])], [(2, "", [(1, "ARG0")])]) == [("sense",)]


def test_two_roles_of_one_token_are_one_label_in_any_order():
    both = [(1, "ARG0"), (1, "ARG1")]
    assert causes([(2, "", both)], [(2, "", both[::-1])]) == []
    assert causes([(2, "", both)], [(2, "", both[:1])]) == [("role", "ARG0", "ARG0|ARG1")]
