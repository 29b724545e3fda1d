from spacy_amrsum import summarize
from spacy_amrsum.amr.merge import merge


def test_two_fires_remain_two(entities_of):
    fires = ["A fire in Paris killed three people.", "A fire in London killed nine people."]
    entities = entities_of(*fires)

    def count(careful):
        return sum(node.label.startswith("fire") for node in merge(entities.parsed.values(), entities, careful).nodes)

    assert (count(True), count(False)) == (2, 1)
    assert sorted(sentence.text for sentence in summarize(fires).sentences) == sorted(fires)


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
