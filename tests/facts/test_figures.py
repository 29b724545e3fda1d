import pytest

EARLY, LATE = "The flood in Dunmere killed 4 people.", "The flood in Dunmere killed 31 people."
RECALLED = "Voltane has recalled {} electric scooters."


@pytest.fixture
def stale(survey_of):
    """The values that a later figure replaces. The sources' order must not matter."""

    def values(texts, dates):
        sources, found = [{"text": text, "date": date} for text, date in zip(texts, dates, strict=True)], []
        for figures in (survey_of(*sources).figures, survey_of(*sources[::-1]).figures):
            found.append({own.value for n, own in enumerate(figures.quantities) if figures.replacements(n)})
        assert found[0] == found[1]
        return found[0]

    return values


@pytest.mark.parametrize(
    ("earlier", "later", "values"),
    [
        (EARLY, "The death toll from the Dunmere flood rose to 31.", {4}),
        (LATE, EARLY, {31}),
        (RECALLED.format("40,000"), RECALLED.format("90,000"), {40_000}),
        (EARLY, "The town council approved 31 new buses.", set()),
        (LATE, "The flood in Dunmere killed at least 20 people.", set()),
        (LATE, "The flood in Dunmere killed about 30 people.", set()),
        (EARLY, "A flood in Dunmere killed 31 people in 1987.", set()),
    ],
)
def test_a_later_figure_replaces_only_the_same_measure(stale, earlier, later, values):
    assert stale([earlier, later], ["2026-03-02", "2026-03-03"]) == values


@pytest.mark.parametrize(
    ("dates", "values"),
    [
        (["2026-03-02 09:00", "2026-03-02 17:00"], {4}),
        (["2026-03-03T01:00+09:00", "2026-03-02T20:00-05:00"], {4}),
        (["2026-03-02", "2026-03-02"], set()),
        ([None, None], set()),
    ],
)
def test_times_of_day_and_zones_give_the_order(stale, dates, values):
    assert stale([EARLY, LATE], dates) == values


def test_without_dates_the_wording_gives_the_order(stale):
    assert stale([EARLY, "The death toll from the Dunmere flood rose to 31."], [None, None]) == {4}
    assert stale([LATE, "The death toll from the Dunmere flood fell to 28."], [None, None]) == {31}


def test_the_latest_of_several(survey_of):
    texts = EARLY, EARLY.replace("4", "12"), LATE
    figures = survey_of(*({"text": text, "date": f"2026-03-0{n + 1}"} for n, text in enumerate(texts))).figures
    assert figures.latest([0]) == [2] and figures.has_moved(2, 0)
