import numpy as np
import spacy
import torch

from spacy_amrsum.amr.parser import labels
from spacy_amrsum.amr.parser.decode import Prediction
from spacy_amrsum.amr.parser.embedded import LEXICON
from spacy_amrsum.amr.parser.export import restore
from spacy_amrsum.amr.parser.lexicon import Lexicon
from spacy_amrsum.pipeline.reader import load_parser


def test_onnx_agrees_with_torch(topics):
    import onnxruntime

    files = load_parser("default").to_files()
    lexicon = Lexicon.from_bytes(files[LEXICON])
    words = spacy.blank("en")(topics[1]["sources"][0]["text"].replace("\n", " "))
    rows = np.frombuffer(b"".join(lexicon.entry(word.text).row for word in words), np.int32).reshape(1, -1, labels.ROW)
    lengths = np.array([rows.shape[1]])
    exported = Prediction(
        *onnxruntime.InferenceSession(files["network.onnx"]).run(None, {"rows": rows, "lengths": lengths})
    )
    with torch.no_grad():
        original = Prediction(
            *(x.numpy() for x in restore(files, lexicon).eval()(torch.tensor(rows), torch.tensor(lengths)))
        )
    for name in ("lexical", "templates", "tags", "ents"):
        assert (getattr(exported, name) == getattr(original, name)).mean() > 0.96
    assert np.abs(exported.heads - original.heads).sum(2).mean() < 0.1
