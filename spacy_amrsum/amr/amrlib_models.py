"""Opening an amrlib model directory, as far as it names one of amrlib's own inference classes."""

import json
from pathlib import Path
from typing import Any

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.extras import needs_extra

# amrlib maps the modules that its older models name to their successors.
_MODULES = {
    "parser": ("parse_xfm", "parse_t5", "parse_spring", "parse_gsii"),
    "generator": ("generate_xfm", "generate_t5", "generate_t5wtense"),
}
_WHERE = (
    "unpack one from https://github.com/bjascob/amrlib-models, "
    "or train one with `spacy project run amrlib` in this project's repository"
)


def check_directory(directory: str, kind: str) -> str:
    """Which of amrlib's modules runs the model. amrlib itself would import whatever `amrlib_meta.json` names."""
    path = Path(directory) / "amrlib_meta.json"
    if path.is_file():
        try:
            meta = dict(json.loads(path.read_bytes()))
        except (ValueError, TypeError) as error:
            raise AmrsumError(f"{path} is not a JSON object: {error}") from error
    else:
        with needs_extra("amrlib"):
            from amrlib.models.model_factory import get_non_config_model
        meta = get_non_config_model(directory)  # amrlib knows its first two models by their checksums
    if not meta:
        raise AmrsumError(f"{directory} holds no amrlib {kind}: {_WHERE}")
    named = meta.get("inference_module"), meta.get("inference_class")
    if named not in [(f".{module}.inference", "Inference") for module in _MODULES[kind]]:
        raise AmrsumError(f"{path} names {named[0]} {named[1]}, which is not one of amrlib's {kind}s: {_WHERE}")
    return str(named[0]).split(".")[1]


def load_model(directory: str, kind: str, **settings: Any) -> Any:
    check_directory(directory, kind)
    with needs_extra("amrlib"):
        from amrlib.models.model_factory import load_inference_model
        from thinc.api import get_torch_default_device
        from thinc.compat import has_gpu

        import spacy_amrsum.forking  # noqa: F401

        # Otherwise the tokenizer comes from the hub, by the name of the model that training started from.
        if (Path(directory) / "tokenizer_config.json").is_file():
            settings["tok_name_or_path"] = directory
        # Where spaCy can use the GPU, `spacy.prefer_gpu()` decides. Without CuPy it cannot, so amrlib looks for one.
        if has_gpu:
            settings["device"] = str(get_torch_default_device())
        try:
            model = load_inference_model(directory, **settings)
        except ModuleNotFoundError:
            raise
        except Exception as error:
            raise AmrsumError(f"amrlib cannot load {directory}: {error!r}") from error
    if hasattr(model.model, "generation_config"):
        # Graphs repeat themselves. amrlib resets this only where transformers no longer reads it.
        model.model.generation_config.no_repeat_ngram_size = 0
    return model
