from spacy_amrsum.pipeline.stage import SHIPPED


def test_shipped_sizes():
    def size(folder):
        return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())

    assert size(SHIPPED / "parser") < 25e6
    assert size(SHIPPED) < 50e6
