from spacy_amrsum.cli import main

main()
