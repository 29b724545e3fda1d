from spacy_amrsum import summarize


def test_an_acronym_is_spelled_out_once():
    text = "Inspectors from the Product Safety Office came. Voltane has sued the PSO. Owners have praised the PSO."
    assert "Product Safety Office (PSO)" in summarize(text, max_sentences=1, query="sued").text
    assert summarize(text, max_sentences=3).text.count("(PSO)") == 1


def test_a_name_is_full_once_then_short():
    text = "Kell opened two schools as shelters for the families. "
    text += "Mayor Maria Kell declared an emergency in Dunmere. Residents thanked Kell for the help."
    summary = summarize(text, max_sentences=3).text
    assert summary.count("Maria Kell") == 1 and summary.index("Maria Kell") + len("Maria ") == summary.index("Kell")


def test_a_name_is_shortened_across_its_spellings():
    sources = [
        "Mohammed Kell opened two schools as shelters. Kell is a teacher.",
        "Angry residents have sued Mohamed Kell over the levee. Kell has a lawyer.",
    ]
    summary = summarize(sources, ratio=0.8).text
    assert "schools" in summary and "sued" in summary and summary.count("Moham") == 1
