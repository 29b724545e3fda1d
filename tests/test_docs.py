import re
from pathlib import Path

import pytest

from spacy_amrsum import cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [code for page in PAGES for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)]


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_examples_run(code, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert capsys.readouterr().out.strip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https://)([\w./-]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_output_is_real(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    readme = (ROOT / "README.md").read_text("utf-8")
    cli.app(re.search(r"amrsum (summarize .*--cite)", readme)[1].split(), standalone_mode=False)
    assert capsys.readouterr().out.split() == re.search(r"```text\n(.*?)```", readme, re.DOTALL)[1].split()


def test_the_readmes_digest_is_real(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    readme = (ROOT / "README.md").read_text("utf-8")
    cli.app(re.search(r"amrsum (digest .*)", readme)[1].split(), standalone_mode=False)
    assert capsys.readouterr().out.split() == re.search(r"```markdown\n(.*?)```", readme, re.DOTALL)[1].split()
