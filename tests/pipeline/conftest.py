import pytest


@pytest.fixture
def rising_toll():
    """Two sources give the early toll, and only one the latest."""
    texts = [
        "A flood killed 12 people in the town of Dunmere. Crews opened two schools as shelters.",
        "At least 12 people died when the Arle River flooded Dunmere. The river broke through a levee at the mill.",
        "The death toll from the flood in Dunmere rose to 31. Insurers expect heavy claims from the town.",
    ]
    return [{"text": text, "date": f"2026-03-0{day}"} for text, day in zip(texts, (2, 2, 5), strict=True)]
