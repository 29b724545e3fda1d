import pytest

from spacy_amrsum.formats.files import read_sources


@pytest.fixture
def read_all(tmp_path):
    """A file's records, notes and query."""

    def sources(name, data, **options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return read_sources([tmp_path / name], **options)

    return sources


@pytest.fixture
def read(read_all):
    return lambda *arguments, **options: read_all(*arguments, **options).records


@pytest.fixture(
    params=[("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("utf-8", "\r")],
    ids=lambda form: form[0],
)
def save(request):
    """Text as editors on each system save it."""
    encoding, line_end = request.param
    return lambda text: text.replace("\n", line_end).encode(encoding)
