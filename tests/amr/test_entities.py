def test_a_firm_is_not_shortened_like_a_person(entities_of):
    entities = entities_of("Kell Pratt invested. Partners at Kell agreed. Kell sold out. A man named Pratt sued.")
    assert not entities.goes_by("Kell Pratt", "Pratt")
