from configparser import ConfigParser

from spacy_amrsum.pipeline.stage import SHIPPED


def test_shipped_sizes():
    def size(folder):
        return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())

    assert size(SHIPPED / "parser") < 25e6
    assert size(SHIPPED / "encoder") < 15e6
    assert size(SHIPPED) < 55e6


def test_every_weights_file_is_packaged(root):
    setup = ConfigParser()
    setup.read(root / "setup.cfg")
    patterns = setup["options.package_data"]["spacy_amrsum"].split(", ")
    packaged = {file for pattern in patterns for file in SHIPPED.parent.glob(pattern)}
    assert {file for file in SHIPPED.rglob("*") if file.is_file()} <= packaged
