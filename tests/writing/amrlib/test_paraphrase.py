"""What a generator may write, and what is accepted from it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum.writing.amrlib.chunks import chunks_of
from spacy_amrsum.writing.amrlib.guidance import Guide
from spacy_amrsum.writing.amrlib.paraphrase import is_paraphrase

SUED = "Maria Kell sued Owen Pratt over the two mills."
SAME = [
    ("Maria Kell opened two schools.", "Two schools were opened by Maria Kell."),
    ("The levee is safe, the mayor said.", "The mayor said that the levee is safe."),
    ("The levee is safe, according to the board.", "According to the board, the levee is safe."),
    ("The river rose on Monday.", "On Monday, the river rose."),
    ("The mayor of Dunmere resigned.", "Dunmere's mayor resigned."),
    ("Police questioned marine archaeologist Hana Voss.", "Police questioned Hana Voss, a marine archaeologist."),
]


@pytest.fixture(scope="module")
def tokenizer(tiny):
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(tiny["seq2seq"])


def can_write(guide, tokenizer, text):
    tokens = tokenizer(text)["input_ids"]
    return all(token in guide(tokens[:place]) for place, token in enumerate(tokens))


@pytest.mark.parametrize(("one", "other"), [*SAME, *(pair[::-1] for pair in SAME)])
def test_a_safe_paraphrase_can_be_written_and_is_accepted(parsed, tokenizer, one, other):
    wording = parsed(one)[0]
    guide = Guide(chunks_of(wording), tokenizer)
    assert can_write(guide, tokenizer, one) and can_write(guide, tokenizer, other)
    assert is_paraphrase(wording, [parsed(other)[0]])


@pytest.mark.parametrize(
    ("wording", "generated"),
    [
        (SUED, "Owen Pratt sued Maria Kell over the two mills."),
        (SUED, "Maria Kell was sued by Owen Pratt over the two mills."),
        (SUED, "Maria Kell will sue Owen Pratt over the two mills."),
        (SUED, "Maria Kell may have sued Owen Pratt over the two mills."),
        (SUED, "Maria Kell sued Owen Pratt over the three mills."),
        (SUED, "Maria Kell sued Owen Pratt over the two old mills."),
        (SUED, "Maria Kell sued Owen Pratt for the two mills."),
        (SUED, "Over the two mills, Maria Kell sued Owen Pratt."),
        (SUED, "Maria Kell sued Owen Pratt."),
        ("Sponsors left Owen Pratt after his attacks.", "Sponsors left Owen Pratt after their attacks."),
        ("Kell and Pratt were spotted near the mill.", "Kell and Pratt have spotted near the mill."),
        ("The board tested real and synthetic samples.", "The board tested real synthetic samples."),
        ("The African American voters stayed home.", "The American African voters stayed home."),
        ("The criticism of Kell was harsh.", "Kell's criticism was harsh."),
        ("Police are investigating the killing on Monday.", "On Monday, police are investigating the killing."),
        ("A couple visiting the park on Monday saw a bear.", "On Monday, a couple visiting the park saw a bear."),
        ("The mayor said that he will resign.", "He will resign, the mayor said."),
        ("The mayor denied that the levee is weak.", "The levee is weak, the mayor denied."),
        ("Every juror watched a film.", "A film was watched by every juror."),
        ("Kell opened two schools and left.", "Two schools were opened by Kell and left."),
        ("Owners who bought a scooter will get a refund.", "Owners, who bought a scooter, will get a refund."),
        ("The levee is safe, the mayor said.", "The levee is safe, that the mayor said."),
        ("The mayor said that the levee is safe.", "The mayor said that that the levee is safe."),
        ("On Monday, the river rose.", "On Monday,, the river rose."),
    ],
)
def test_a_changed_meaning_or_broken_grammar_is_refused(parsed, wording, generated):
    assert not is_paraphrase(parsed(wording)[0], [parsed(generated)[0]])


@pytest.mark.parametrize(
    "generated",
    [
        "Owen Pratt sued Maria Kell over the two mills.",
        "Maria Kell sued Tom Reed over the two mills.",
        "Maria Kell sued Owen Pratt over the three mills.",
        "Maria Kell did not sue Owen Pratt over the two mills.",
        "Maria Kell sued Owen Pratt over the two mills and",
    ],
)
def test_other_roles_names_numbers_or_negations_are_refused(parsed, generated):
    wording = parsed(SUED)[0]
    assert is_paraphrase(wording, [wording]) and not is_paraphrase(wording, [parsed(generated)[0]])


@pytest.mark.parametrize(
    ("wording", "sentences", "is_same"),
    [
        ("Kell opened the school and closed the mill.", ["Kell opened the school.", "Kell closed the mill."], True),
        ("Kell opened the school and closed the mill.", ["Kell opened the school.", "Pratt closed the mill."], False),
        ("Kell may open the school and close the mill.", ["Kell may open the school.", "Kell close the mill."], False),
    ],
)
def test_joined_clauses_may_become_sentences(parsed, wording, sentences, is_same):
    assert is_paraphrase(parsed(wording)[0], [parsed(text)[0] for text in sentences]) == is_same


def test_each_claim_of_a_split_graph_can_be_written_alone(parsed, tokenizer):
    wording = parsed("Kell opened the school and closed the mill.")[0]
    for is_split in (True, False):
        guide = Guide(chunks_of(wording, is_split), tokenizer)
        for claim in ("Kell opened the school.", "Kell closed the mill."):
            assert can_write(guide, tokenizer, claim) == is_split


@given(st.sampled_from([text for pair in SAME for text in pair]), st.randoms(use_true_random=False))
def test_any_guided_output_ends_and_has_each_needed_chunk_once(parsed, tokenizer, text, random):
    chunks = chunks_of(parsed(text)[0])
    guide, tokens = Guide(chunks, tokenizer), []
    while tokens[-1:] != [tokenizer.eos_token_id]:
        tokens.append(random.choice(guide(tokens)))
    written = tokenizer.decode(tokens, skip_special_tokens=True).lower()
    assert written.endswith(".") and all(written.count(own.lower()) == 1 for own, is_needed in chunks if is_needed)
