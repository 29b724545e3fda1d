import pandas

from spacy_amrsum import join_sources, summarize

TEXT = "The ferry sank off Port Ansel on Monday."


def test_a_data_frame_is_summarized_by_its_rows(blank):
    assert summarize(pandas.DataFrame({"Body": [TEXT], "id": [7]})).sentences[0].citations[0].source == 7
    assert join_sources(blank, pandas.DataFrame({"text": [TEXT]})).text == TEXT
