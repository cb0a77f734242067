from hypothesis import given
from hypothesis import strategies as st

from treebank.frames import Argument, Frame
from treebank.merging import SENSE, Label, frames_of, labels_of, merge_frames

tokens = st.integers(1, 3)
arguments = st.sets(st.builds(Argument, tokens, st.sampled_from(["ARG0", "ARG1"])), max_size=3)
frames = st.builds(Frame, tokens, st.sampled_from(["", "a.01", "a.02"]), arguments.map(sorted).map(tuple))
version = st.lists(frames, unique_by=lambda frame: frame.predicate).map(
    lambda some: tuple(sorted(some, key=lambda frame: frame.predicate))
)
versions = st.lists(version, min_size=2, max_size=5)


def chosen(merged, choose):
    return [*merged.agreed, *(claim for each in merged.differences for claim in choose(each).claims)]


@given(versions)
def test_siding_with_one_person_throughout_gives_their_version(versions):
    merged = merge_frames(versions)
    for number, version in enumerate(versions):
        labels = chosen(merged, lambda all_, n=number: next(each for each in all_ if n in each.versions))
        assert frames_of(labels) == version


@given(versions)
def test_a_difference_parts_everyone_into_unlike_sides(versions):
    for difference in merge_frames(versions).differences:
        assert sorted(n for each in difference for n in each.versions) == list(range(len(versions)))
        assert len({frozenset(each.claims) for each in difference}) == len(difference) > 1


@given(versions, st.randoms())
def test_any_choices_give_frames_with_one_sense_each(versions, random):
    labels = chosen(merge_frames(versions), random.choice)
    assert sorted(labels) == sorted(labels_of(frames_of(labels)))


@given(version)
def test_equal_versions_leave_nothing_to_decide(version):
    assert merge_frames([version, version]) == (tuple(labels_of(version)), ())


def test_senses_and_roles_are_separate_choices_but_a_missing_frame_is_one():
    one = [Frame(2, "a.01", (Argument(1, "ARG0"),)), Frame(3, "b.01", (Argument(1, "ARG1"),))]
    other = [Frame(2, "a.02", (Argument(1, "ARG1"),))]
    assert [[each.claims for each in choice] for choice in merge_frames([one, other]).differences] == [
        [(Label(2, SENSE, "a.01"),), (Label(2, SENSE, "a.02"),)],
        [(Label(2, 1, "ARG0"),), (Label(2, 1, "ARG1"),)],
        [(Label(3, SENSE, "b.01"), Label(3, 1, "ARG1")), ()],
    ]
