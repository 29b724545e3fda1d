import ast

LAYERS = """briefing batch training formats pipeline report ranker paper writing checking selection edits facts
    metrics amr salience text summary"""


def test_imports_point_down(root):
    """In the order of docs/architecture.md."""
    layers, package, upward = LAYERS.split(), root / "spacy_amrsum", set()
    for place, layer in enumerate(layers):
        for path in (package / layer).rglob("*.py"):
            imports = (
                node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)
            )
            targets = {node.module.split(".")[1] for node in imports if node.module.startswith("spacy_amrsum.")}
            upward |= {(path.relative_to(package).as_posix(), target) for target in targets & set(layers[:place])}
    assert upward == set()
