import json
from types import SimpleNamespace

import pytest

from spacy_amrsum.amr.amrlib_models import load_model


@pytest.mark.parametrize(("spacy_sees_a_gpu", "settings"), [(False, {}), (True, {"device": "cpu"})])
def test_amrlib_chooses_the_device_where_spacy_cannot(monkeypatch, tmp_path, spacy_sees_a_gpu, settings):
    meta = {"inference_module": ".parse_xfm.inference", "inference_class": "Inference"}
    (tmp_path / "amrlib_meta.json").write_text(json.dumps(meta))
    monkeypatch.setattr("thinc.compat.has_gpu", spacy_sees_a_gpu)
    monkeypatch.setattr(
        "amrlib.models.model_factory.load_inference_model", lambda _, **given: SimpleNamespace(model=given)
    )
    assert load_model(str(tmp_path), "parser").model == settings
