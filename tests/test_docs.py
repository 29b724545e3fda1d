import re
from pathlib import Path

import pytest
from typer.main import get_command

from spacy_amrsum import cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "labels/README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", re.DOTALL)
"""Code, and what it prints if the page shows that right after it."""
EXAMPLES = [
    pytest.param(code, output, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, (code, output) in enumerate(EXAMPLE.findall(page.read_text("utf-8")))
]


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(("code", "output"), EXAMPLES)
def test_examples_run_and_print_what_is_shown(code, output, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(code, {})
    printed = capsys.readouterr().out.split()
    assert printed == output.split() if output else printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https://)([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


def test_the_manual_names_every_command_and_option():
    manual = (ROOT / "docs/command-line.md").read_text("utf-8")
    for name, command in get_command(cli.app).commands.items():
        options = [own.opts for own in command.params if own.param_type_name == "option"]
        assert f"amrsum {name} " in manual
        assert [own for own in options if not any(re.search(rf"{form}(?![\w-])", manual) for form in own)] == []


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
