from mlf.files import read
from mlf.scoring import score
from treebank.scores import Counts


def mlf(facts, covers="*"):
    lines = [f"% covers = {covers}", "% tokens = cats chase dogs", *facts.split()]
    [result] = read("\n".join(lines), "").mlfs
    return result


def test_facts_count_whole_and_in_order():
    gold = mlf("evt(chase,e-2,[i-1,i-3]) object(cats,r-1,i-1) object(dogs,r-3,i-3)")
    result = score([(gold, mlf("evt(chase,e-2,[i-3,i-1]) object(cats,r-1,i-1) not(e-2)").facts)])
    assert list(result.by_type.items()) == [
        ("object", Counts(1, 1, 2)),
        ("evt", Counts(0, 1, 1)),
        ("not", Counts(0, 1, 0)),
    ]
    assert result.overall == Counts(1, 3, 3)


def test_sorts_do_not_matter_and_a_fact_counts_once():
    assert score([(mlf("not(e-2)"), mlf("not(r-2) not(i-2)").facts)]).overall == Counts(1, 1, 1)


def test_each_gold_sentence_counts_only_for_what_it_covers():
    found = mlf("not(e-2) holds(e-2)").facts
    first, second = (mlf("not(e-2) poss(i-1,i-3)", covers="not"), found), (mlf("not(e-2)"), found)
    assert score([first]).by_type == {"not": Counts(1, 1, 1)}
    assert score([first, second]).overall == Counts(2, 3, 2)
    assert score([first]) + score([second]) == score([first, second])
