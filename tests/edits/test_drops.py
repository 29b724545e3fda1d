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
        ("Built of clay, the levee protects the town.", "The levee protects the town."),
        ("Angry investors have sued Voltane Corp., a maker of scooters.", "Angry investors have sued Voltane Corp."),
    ],
)
def test_drops_leave_good_english(texts_of, lenient, sentence, shorter):
    assert shorter in texts_of(sentence, judge=lenient)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("In Orvale, the court banned wood stoves.", "Orvale"),
        ("Rebels stormed the castle, in a school play.", "play"),
        ("The diggers lifted the floor and found a cannon.", "cannon"),
        ("Owen Pratt is back on television — in an advert for his rival.", "advert"),
        ("The charter, which was revoked in 1974, lets farmers graze the common.", "1974"),
        ("The aim was to give his deputy, Owen Pratt, a fresh start.", "fresh start"),
        ("Kell called the Orvale police, who found the boy in a barn.", "barn"),
        ("Only then, when the vote is in, will the fund be able to lend.", "Only then"),
        ("Because Voltane sells in bulk, customers are seeing steeper prices.", "Voltane"),
        ("The fund will help farms in the Arle valley, the Teal coast, and the north of Orvale.", "Teal"),
        ("He is nearly deaf, but, when using an aid, he could hear the birds.", "aid"),
        ("A man robbed a bank on Monday and a shop on Friday.", "Friday"),
        ("After drought — blamed for most losses — threats to the crop include blight and frost.", "blamed"),
        ("It is happening in Orvale, where a new factory will make solar panels.", "factory"),
        ("Storm watches ended as Floyd, packing winds of 110 mph, moved out to sea, forecasters reported.", "as Floyd"),
    ],
)
def test_a_setting_or_a_point_is_never_proposed(texts_of, lenient, text, kept):
    assert all(kept in own and "Floyd, moved" not in own for own in texts_of(text, judge=lenient))


def test_no_comma_is_left_between_a_subject_and_its_verb(texts_of, lenient):
    texts = texts_of("Tom Reed, 41, and Ann Kell, 39, of Orvale County, were arrested.", judge=lenient)
    assert len(texts) > 1 and not any("Kell of Orvale County," in text for text in texts)


def test_the_judge_refuses_to_drop_a_word_that_it_does_not_know(texts_of, lenient):
    text = "Going by the scuttlebutt, the skipper sank the trawler for money."
    assert len(texts_of(text, judge=lenient)) > 1 and texts_of(text) == {text}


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
