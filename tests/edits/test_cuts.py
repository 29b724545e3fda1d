import pytest

from spacy_amrsum.edits.propose import propose
from spacy_amrsum.edits.types import Drop


@pytest.mark.parametrize(
    ("sentence", "must_stay"),
    [
        ("The mayor did not visit the shelters in Dunmere on Monday.", "not visit the shelters in Dunmere on Monday"),
        ("Nobody was hurt in the second fire.", "in the second fire"),
        (
            "The plant may reopen in July, unless the inspectors object.",
            "may reopen in July, unless the inspectors object",
        ),
        ("The town will rebuild the levee if the state pays half of the cost.", "if the state pays"),
        ("The flood destroyed nearly 300 homes, leaving the town without power.", "nearly 300"),
        ("The firm could be fined up to $25 million, a record for the industry.", "could be fined up to $25 million"),
        ("Police arrested the alleged thief, a former guard, at the airport.", "alleged thief"),
        ("Only two of the pumps worked during the storm.", "Only two of the pumps worked during the storm"),
        (
            "The board denied that it delayed the repairs to save money.",
            "denied that it delayed the repairs to save money",
        ),
        ("Voltane failed to report the fires in November.", "failed to report the fires in November"),
        ("Residents feared that the levee would break during the night.", "feared that the levee would break during"),
        (
            "The driver was accused of leaving the scene after the crash.",
            "accused of leaving the scene after the crash",
        ),
        ("The company hid the risk for months, the lawsuit claims.", "the lawsuit claims"),
        ("The flood killed 40 people, according to the rebels.", "according to the rebels"),
        ("The driver, police said, had been drinking.", "police said"),
        ("The driver (allegedly) stole the truck from a depot.", "allegedly"),
        ("The minister took a bribe, which he denies.", "which he denies"),
        ("Homes built before 1980 must be inspected.", "Homes built before 1980"),
        ("Owners who bought a scooter in May will get a refund.", "who bought a scooter in May"),
        ("The agency posted the message before deleting it.", "before deleting it"),
        ("The city banned smoking in restaurants.", "in restaurants"),
        ("The storm killed 30 people in Dunmere.", "in Dunmere"),
        ("Engineers warned the board two years ago that the levee could fail.", "two years ago"),
        ("The company recalled its older scooters in 2019.", "in 2019"),
        ("The batteries catch fire in hot weather.", "in hot weather"),
        (
            '"We told Kell, the mayor, about it on Monday (twice)," Pratt said.',
            '"We told Kell, the mayor, about it on Monday (twice),"',
        ),
    ],
)
def test_what_limits_a_claim_stays(texts_of, sentence, must_stay):
    other_day = {"text": "It rained.", "date": "2026-03-09"}
    texts = texts_of({"text": sentence, "date": "2026-03-02"}, other_day)
    assert texts and all(must_stay in text for text in texts)


@pytest.mark.parametrize(
    ("sentence", "shorter"),
    [
        ("Maria Kell, a former engineer, declared an emergency.", "Maria Kell declared an emergency."),
        ("The old levee, which was built in 1931, gave way before dawn.", "The old levee gave way before dawn."),
        ("The flood destroyed the old bridge, leaving the town in darkness.", "The flood destroyed the old bridge."),
        ("But the river rose again during the night.", "The river rose again during the night."),
        ("Meanwhile, the river began to fall.", "The river began to fall."),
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
        ("Angry investors have sued Voltane Corp., a maker of scooters.", "Angry investors have sued Voltane Corp."),
    ],
)
def test_cuts_leave_good_english(texts_of, sentence, shorter):
    assert shorter in texts_of(sentence)


def test_a_day_goes_only_beside_sources_of_other_days(texts_of):
    story = {"text": "Voltane recalled its electric scooters on Monday.", "date": "2026-05-11"}
    assert story["text"] in texts_of(story, {"text": "Shares fell.", "date": "2026-05-11"})
    assert texts_of(story, {"text": "Shares fell.", "date": "2026-05-20"}) == {
        "Voltane recalled its electric scooters."
    }


def test_no_dash_is_left_before_a_full_stop(texts_of):
    texts = texts_of("Owen Pratt apologized for the delay — which lasted two days — and resigned from the board.")
    assert not any("—." in text.replace(" ", "") for text in texts)


def test_a_cut_never_makes_the_speaker_an_apposition(texts_of):
    text = "The woman had argued with her boyfriend, who drove the car, Tom Reed said."
    assert texts_of(text) == {text}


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
def test_a_cut_leaves_no_stump(texts_of, sentence, stump):
    other_day = {"text": "It rained.", "date": "2026-03-09"}
    texts = texts_of({"text": sentence, "date": "2026-03-02"}, other_day) - {sentence}
    assert not any(stump in text for text in texts)


SUED = (
    "Kell/NNP/sued/nsubj/PERSON , a/DT/lawyer/det lawyer/NN/Kell/appos , sued/VBD/sued/ROOT Voltane/NNP/sued/dobj/ORG ."
)
KELL, VOLTANE = '(p / person~0 :name "Kell"~0 :mod (l / lawyer~3 {}))', '(c / company~6 :name "Voltane"~6)'


def test_the_graph_vetoes_a_drop_that_the_syntax_proposes(by_hand):
    def drops(graph):
        entities = by_hand((SUED, graph))
        return propose(entities.parsed[0], entities).optional

    assert drops(f"(s / sue-02~5 :ARG0 {KELL.format('')} :ARG1 {VOLTANE})") == [Drop(1, 5, is_aside=True)]
    # By this graph Kell is Voltane's lawyer, so without "a lawyer" nothing would hold Voltane.
    assert drops(f"(s / sue-02~5 :ARG0 {KELL.format(':poss ' + VOLTANE)})") == []
