import shlex

from weasel.util import load_project_config

from spacy_amrsum.training.launch import unquoted


def test_every_script_has_the_same_arguments_on_windows(root):
    overrides = {"vars.work": "my work", "vars.train": "my data/topics.jsonl"}
    commands = load_project_config(root, overrides=overrides)["commands"]
    for script in (script for command in commands for script in command["script"]):
        assert script.startswith("python -m spacy_amrsum.training.launch ")
        assert [unquoted(argument) for argument in shlex.split(script, posix=False)] == shlex.split(script)
