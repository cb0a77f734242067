from django.template import Context, Template
from hypothesis import given
from hypothesis import strategies as st

from annotator import charts


def test_a_logarithmic_chart_of_shares():
    chart = charts.lay_out([(10, 0.42), (100, 0.6), (1000, 0.78)], shares=True, logarithmic=True)
    first, middle, last = chart.points
    assert (middle.x, middle.across, middle.up) == ((first.x + last.x) / 2, "100", "60.0%")
    assert [line.label for line in chart.gridlines] == ["40%", "50%", "60%", "70%", "80%"]
    assert middle.y == chart.gridlines[2].y


def test_of_two_close_points_the_later_has_the_labels():
    chart = charts.lay_out([(0, 3), (99, 1200), (100, 1300)], shares=False, logarithmic=False)
    assert [point.up for point in chart.points if point.labelled] == ["3", "1,300"]


@given(st.dictionaries(st.integers(1, 10**6), st.floats(0, 1), min_size=1), st.booleans())
def test_every_point_is_inside_the_frame(values, logarithmic):
    for point in charts.lay_out(sorted(values.items()), shares=True, logarithmic=logarithmic).points:
        assert charts.LEFT <= point.x <= charts.RIGHT
        assert charts.TOP <= point.y <= charts.BOTTOM


def test_the_tag_gives_the_figures_as_a_table_too():
    template = Template('{% load charts %}{% line_chart values "Size" "F1" %}')
    assert '<th scope="row">2,000</th><td>75.0%</td>' in template.render(Context({"values": [(2000, 0.75)]}))
    assert template.render(Context({"values": []})).strip() == ""
