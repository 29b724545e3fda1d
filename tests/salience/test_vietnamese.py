from spacy_amrsum.salience.vietnamese import join_syllables


def test_vietnamese_words():
    words = join_syllables("Học sinh gặp Nguyễn Văn An .".split())
    assert words == ["Học_sinh", "", "gặp", "Nguyễn_Văn_An", "", "", "."]
