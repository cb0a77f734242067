from annotator.templatetags.highlights import highlighted, marked


def test_neighbours_share_a_highlight_which_wins_over_bold():
    forms = ["<Ann>", "plays", "old", "tapes", "."]
    assert marked(forms, [3, 4], bold=[1, 3]) == "<b>&lt;Ann&gt;</b> plays <mark>old tapes</mark> ."


def test_only_a_list_cuts_a_long_sentence():
    forms = [f"w{token}" for token in range(1, 201)]
    assert marked(forms, [100]).split() == [*forms[:99], "<mark>w100</mark>", *forms[100:]]
    assert highlighted(forms, [100]).split() == [
        "…",
        *forms[80:99],
        "<mark>w100</mark>",
        *forms[100:140],
        "…",
    ]
