import pytest


@pytest.mark.parametrize(
    ("sentence", "shorter"),
    [
        ("Maria Kell, a former engineer, declared an emergency.", "Maria Kell declared an emergency."),
        ("The old levee, which was built in 1931, gave way before dawn.", "The old levee gave way before dawn."),
        ("The flood destroyed the old bridge, leaving the town in darkness.", "The flood destroyed the old bridge."),
        (
            "The Product Safety Office (PSO) opened an investigation.",
            "The Product Safety Office opened an investigation.",
        ),
        (
            "When police arrested Owen Pratt, a lawyer, the crowd cheered.",
            "When police arrested Owen Pratt, the crowd cheered.",
        ),
        ("In March, Owen Pratt, a famous lawyer, joined the board.", "In March, Owen Pratt joined the board."),
        ("The board fired Owen Pratt, a lawyer, officials said.", "The board fired Owen Pratt, officials said."),
        ("Owen Pratt, 45, and Tom Reed, 52, were arrested.", "Owen Pratt and Tom Reed were arrested."),
        ("The levee was safe, Maria Kell said in a statement.", "The levee was safe, Maria Kell said."),
        ("Built in 1931, the levee protects the town.", "The levee protects the town."),
        ("After a long meeting, the board fired Owen Pratt.", "The board fired Owen Pratt."),
        ("The board fired Owen Pratt and hired a new lawyer.", "The board fired Owen Pratt."),
        ("Angry investors have sued Voltane Corp., a maker of scooters.", "Angry investors have sued Voltane Corp."),
    ],
)
def test_drops_leave_good_english(texts_of, lenient, sentence, shorter):
    assert shorter in texts_of(sentence, judge=lenient)


def test_no_dash_is_left_before_a_full_stop(texts_of, lenient):
    text = "Owen Pratt apologized for the delay — which lasted two days — and resigned from the board."
    texts = texts_of(text, judge=lenient)
    assert len(texts) > 1 and not any("—." in text.replace(" ", "") for text in texts)


def test_an_unclosed_single_quote_is_no_crash(texts_of):
    assert texts_of("The board fired Owen Pratt, a lawyer for 'Voltane")


@pytest.mark.parametrize(
    ("sentence", "stump"),
    [
        ("The water board released a report out Thursday, and the mayor resigned.", "report out."),
        ("After the flood — the worst in a century — the town built a new levee.", "flood the town"),
        ('Owen Pratt wrote "River Town," and the board fired the lawyer in May.', ',".'),
    ],
)
def test_a_drop_leaves_no_stump(texts_of, sentence, stump):
    other_day = {"text": "It rained.", "date": "2026-03-09"}
    texts = texts_of({"text": sentence, "date": "2026-03-02"}, other_day) - {sentence}
    assert not any(stump in text for text in texts)
