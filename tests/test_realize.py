"""Each test looks at every wording that the decoder could choose, so it holds at any budget."""

import pytest

from spacy_amrsum import join_sources, summarize
from spacy_amrsum.amr.merge import merge
from spacy_amrsum.facts.figures import report_of
from spacy_amrsum.pipeline.state import State
from spacy_amrsum.selection.variants import EditedSentences
from spacy_amrsum.text.marks import UNCLEAR, UNSAFE


@pytest.fixture(scope="module")
def entities_of(nlp):
    return lambda *sources: State.load(nlp(join_sources(nlp, sources, ratio=1.0))).entities


@pytest.fixture(scope="module")
def candidates_of(entities_of):
    def candidates(*sources, sentence=0):
        entities = entities_of(*sources)
        return EditedSentences(entities).candidates([sentence], lambda index: [1.0] * entities.parsed[index].size)

    return candidates


@pytest.fixture(scope="module")
def texts_of(candidates_of):
    return lambda *sources, **options: {candidate.text for candidate in candidates_of(*sources, **options)}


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


def test_a_sure_pronoun_gets_its_name(texts_of):
    texts = texts_of("Maria Kell visited the shelters. She promised a new levee for the town.", sentence=1)
    assert texts == {"Maria Kell promised a new levee for the town."}


@pytest.mark.parametrize(
    "before",
    [
        "Maria Kell met Lena Oduya at the town hall.",
        "Maria Kell thanked a woman who had rescued a dog.",
        "The flood reached the house of Maria Kell.",
        "Mr. Owen Pratt visited the shelters.",
    ],
)
def test_an_unsure_pronoun_is_never_replaced(candidates_of, before):
    candidates = candidates_of(f"{before} She promised a new levee for the town.", sentence=1)
    assert [(candidate.text, candidate.unclarity >= UNCLEAR) for candidate in candidates] == [
        ("She promised a new levee for the town.", True)
    ]


def test_a_summary_graph_has_the_person_that_a_pronoun_stood_for(nlp):
    text = "Maria Kell visited the shelters. She promised a new levee for the town."
    (graph,) = nlp(join_sources(nlp, text, query="new levee", max_sentences=1))._.summary_graphs
    assert {"Maria Kell", "levee"} <= {label for _, label in graph.nodes(data="label")}


def test_a_shared_surname_is_not_guessed(texts_of):
    text = "Maria Kell and Tom Kell own the mill. Police said Kell had called for help."
    assert texts_of(text, sentence=1) == {"Police said Kell had called for help."}


def test_an_acronym_is_spelled_out_once():
    text = "Inspectors from the Product Safety Office came. Voltane has sued the PSO. Owners have praised the PSO."
    assert "Product Safety Office (PSO)" in summarize(text, max_sentences=1, query="sued").text
    assert summarize(text, max_sentences=3).text.count("(PSO)") == 1


def test_a_surname_of_two_people_is_unclear(candidates_of):
    text = "Police held Tom van der Berg and Paul van der Berg. Van der Berg is training to be a judge."
    assert all(candidate.unclarity > 0.5 for candidate in candidates_of(text, sentence=1))


def test_no_dash_is_left_before_a_full_stop(texts_of):
    texts = texts_of("Owen Pratt apologized for the delay — which lasted two days — and resigned from the board.")
    assert not any("—." in text.replace(" ", "") for text in texts)


def test_a_name_inside_a_compound_stays(texts_of):
    text = "Mayor Maria Kell resigned. The pro-Kell marchers blocked the bridge."
    assert texts_of(text, sentence=1) == {"The pro-Kell marchers blocked the bridge."}


def test_a_cut_never_makes_the_speaker_an_apposition(texts_of):
    text = "The woman had argued with her boyfriend, who drove the car, Tom Reed said."
    assert texts_of(text) == {text}


def test_a_caption_is_unclear(candidates_of):
    assert all(
        candidate.unclarity >= UNCLEAR
        for candidate in candidates_of("Maria Kell arrives at the court in Dunmere on May 2, 2026.")
    )


def test_an_unclosed_single_quote_is_no_crash(texts_of):
    assert texts_of("The board fired Owen Pratt, a lawyer for 'Voltane")


def test_a_name_is_full_once_then_short():
    text = "Kell opened two schools as shelters for the families. "
    text += "Mayor Maria Kell declared an emergency in Dunmere. Residents thanked Kell for the help."
    summary = summarize(text, max_sentences=3).text
    assert summary.count("Maria Kell") == 1 and summary.index("Maria Kell") + len("Maria ") == summary.index("Kell")


@pytest.mark.parametrize("text", ['"The board lied to every one of us."', 'The mayor said, "The board lied to us.'])
def test_a_quotation_needs_its_speaker_and_both_marks(candidates_of, text):
    assert [candidate.unclarity for candidate in candidates_of(text)] == [UNSAFE]


def test_a_title_is_no_given_name(texts_of):
    text = "Sheriff Owen Pratt led the search. Crews thanked Sheriff Pratt. Pratt promised a new levee for the town."
    assert texts_of(text, sentence=2) == {"Sheriff Owen Pratt promised a new levee for the town."}


def test_two_fires_remain_two(entities_of):
    fires = ["A fire in Paris killed three people.", "A fire in London killed nine people."]
    entities = entities_of(*fires)

    def count(careful):
        return sum(node.label.startswith("fire") for node in merge(entities.parsed.values(), entities, careful).nodes)

    assert (count(True), count(False)) == (2, 1)
    assert sorted(sentence.text for sentence in summarize(fires).sentences) == sorted(fires)


def test_a_town_and_its_country_are_not_two_places():
    early = {
        "text": "An avalanche killed eight people in Austria. Snow buried the village of Galtuer.",
        "date": "2026-02-23",
    }
    late = {"text": "The death toll in Galtuer rose to 16. Austria sent soldiers to the village.", "date": "2026-02-24"}
    summary = summarize([early, late], 25).text
    assert "16" in summary and "eight" not in summary


def test_mentions_of_one_person_merge(entities_of):
    entities = entities_of(
        "Maria Kell visited the shelters. She promised aid. Residents thanked Kell.", "Maria Kell resigned."
    )
    (kell,) = [node for node in merge(entities.parsed.values(), entities).nodes if "Kell" in node.label]
    assert kell.label == "Maria Kell" and {origin.sentence for origin in kell.origins} == {0, 1, 2, 3}


def test_a_date_is_one_node(entities_of):
    entities = entities_of("The levee failed on March 2, 2026.")
    dates = [node.label for node in merge(entities.parsed.values(), entities).nodes if node.kind == "date"]
    assert dates == ["date-entity :day 2 :month 3 :year 2026"]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("The flood killed 4 people and injured 30 .", {"dead": 4, "injured": 30}),
        ("Twelve died and 30 were hurt .", {"dead": 12, "injured": 30}),
        ("The death toll from the river flood rose to 7,000 .", {"dead": 7000}),
        ("Kell , 45 , died on March 2 , 2026 .", {}),
    ],
)
def test_figures(text, counts):
    assert report_of(text.split()).counts == counts


@pytest.mark.parametrize("method", ["amr", "extractive"])
@pytest.mark.parametrize("words", [40, 70, 100, 200])
def test_only_the_latest_toll_is_given(flood, method, words):
    assert "four people" not in summarize(flood, words, method=method).text


@pytest.mark.parametrize("words", [30, 60, 100])
def test_no_dangling_opening_or_debris(topics, words):
    for topic in topics:
        summary = summarize(topic["sources"], words)
        assert not summary.text.startswith(("The company", "The report", "The levee", "The objects"))
        for sentence in summary.sentences:
            assert sentence.text.split()[0].rstrip(",") not in {"He", "She", "Her", "It", "But", "Meanwhile"}
            assert not any(mark in sentence.text for mark in ("_", "``", " ,", "Harbor Wire", "Subscribe", "Photo"))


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


def test_an_i_that_is_not_the_writer_is_unclear(candidates_of):
    opening = "The river rose. The levee broke. The town flooded. Crews came. "
    said = "I lost my house and two cars in the flood."
    assert all(
        candidate.unclarity >= UNCLEAR for candidate in candidates_of(opening + said, "The river fell.", sentence=4)
    )
    assert all(candidate.unclarity < UNCLEAR for candidate in candidates_of(said, "I saw my street flood."))


def test_a_quotation_does_not_say_who_he_is(candidates_of):
    candidates = candidates_of('"The mayor ignored every warning about the levee," he said.')
    assert all(candidate.unclarity >= UNCLEAR for candidate in candidates)


def test_a_name_is_shortened_across_its_spellings():
    sources = [
        "Mohammed Kell opened two schools as shelters. Kell is a teacher.",
        "Angry residents have sued Mohamed Kell over the levee. Kell has a lawyer.",
    ]
    summary = summarize(sources, ratio=0.8).text
    assert "schools" in summary and "sued" in summary and summary.count("Moham") == 1


def test_a_firm_is_not_shortened_like_a_person(entities_of):
    entities = entities_of("Kell Pratt invested. Partners at Kell agreed. Kell sold out. A man named Pratt sued.")
    assert not entities.goes_by("Kell Pratt", "Pratt")


def test_two_people_with_one_name_are_not_fused(texts_of):
    prize = "John Smith won the Port Ansel teaching prize."
    assert texts_of(prize, "John Smith, a convicted murderer, escaped from prison.") == {prize}
