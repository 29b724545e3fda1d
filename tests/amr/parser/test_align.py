from spacy_amrsum.amr.parser.align import align
from spacy_amrsum.amr.parser.lexicon import Lexicon
from spacy_amrsum.amr.parser.targets import learn_lexicon
from spacy_amrsum.training.amr_corpus import read_graphs


def test_alignment(blank, root):
    sentences = list(read_graphs(blank, root / "assets/graphs.amr"))
    sentence = sentences[4]
    (anchors,) = align([sentence], learn_lexicon(Lexicon(), sentences)[0])
    words = {sentence.graph.nodes[node].label: " ".join(sentence.texts[a.start : a.end]) for node, a in anchors.items()}
    assert words == {
        "promise-01": "promised",
        "she": "She",
        "aid-01": "aid",
        "city": "Dunmere",
        "Dunmere": "Dunmere",
        "emergency": "emergency",
        "monetary-quantity": "40",
        "40000000": "40 million",
        "dollar": "$",
    }
