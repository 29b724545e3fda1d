title: "spacy-amrsum"
description: >-
  Trains the components and assembles a pipeline. It runs on the sample in `assets/` by default.
  Point it at your own data with `spacy project run train . --vars.train mine.jsonl`.

vars:
  work: "work"
  # Topics with references. `extra` is an optional second corpus that counts for less.
  train: "assets/topics.jsonl"
  dev: "assets/topics.jsonl"
  extra: "null"
  # The parser's data. `parser_start` is "none", "default", or a parser's folder to fine-tune.
  amr: "assets/graphs.amr"
  amr_dev: "assets/graphs.amr"
  syntax: "assets/syntax.jsonl"
  parser_config: "configs/parser.cfg"
  parser_start: "default"
  # These steps suit the sample. docs/training.md gives them for a real corpus.
  parser_steps: 10
  parser_options: "--learn-rate 0.0005"
  clusterer_steps: 101
  extractor_steps: 51
  paper_steps: 6
  encoder: "FacebookAI/roberta-base"
  teacher_steps: 10
  gpu_id: -1

workflows:
  train: [check, prepare-parser, train-parser, export-parser, train-clusterer, train-extractor, assemble]
  parser: [prepare-parser, train-parser, export-parser, score-parser]
  distil: [prepare-parser, train-teacher, train-student, export-parser, score-parser]
  reproduce: [check, train-paper, print-tables]

# In a list, spaCy joins an entry that ends with a variable to one that starts with one, so a plain
# file name stands between such deps.
commands:
  - name: check
    help: "Refuse a faulty corpus, naming the line."
    script: ["python -m spacy_amrsum.training check '${vars.train}' '${vars.dev}'"]
    deps: ["${vars.train}", "project.yml", "${vars.dev}"]

  - name: prepare-parser
    help: "Align graphs with their words, and write the parser's lexicon and training arrays."
    script:
      - >-
        python -m spacy_amrsum.training prepare-parser '${vars.parser_config}' '${vars.work}/prepared'
        '${vars.amr}' '${vars.syntax}' --start '${vars.parser_start}'
    deps: ["${vars.parser_config}", "project.yml", "${vars.amr}", "project.yml", "${vars.syntax}"]
    outputs: ["${vars.work}/prepared/arrays.npz"]

  - name: train-parser
    help: "Train the parser on the labelled sentences."
    script:
      - >-
        python -m spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/parser.safetensors' --steps ${vars.parser_steps} --gpu-id ${vars.gpu_id}
        ${vars.parser_options}
    deps: ["${vars.work}/prepared/arrays.npz"]
    outputs: ["${vars.work}/prepared/parser.safetensors"]

  - name: train-teacher
    help: "Fine-tune a pretrained encoder as a large parser."
    script:
      - >-
        python -m spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/teacher.safetensors' --encoder '${vars.encoder}' --steps ${vars.teacher_steps}
        --words 4000 --learn-rate 0.0015 --encoder-share 0.06 --gpu-id ${vars.gpu_id}
    deps: ["${vars.work}/prepared/arrays.npz"]
    outputs: ["${vars.work}/prepared/teacher.safetensors"]

  - name: train-student
    help: "Train the parser on the teacher's predictions for all the text."
    script:
      - >-
        python -m spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/parser.safetensors' --encoder '${vars.encoder}'
        --teacher '${vars.work}/prepared/teacher.safetensors' --steps ${vars.parser_steps}
        --gpu-id ${vars.gpu_id} ${vars.parser_options}
    deps: ["${vars.work}/prepared/arrays.npz", "${vars.work}/prepared/teacher.safetensors"]
    outputs: ["${vars.work}/prepared/parser.safetensors"]

  - name: export-parser
    help: "Quantize the parser and export it to ONNX."
    script:
      - >-
        python -m spacy_amrsum.training export-parser '${vars.work}/prepared'
        '${vars.work}/prepared/parser.safetensors' '${vars.work}/parser'
    deps: ["${vars.work}/prepared/parser.safetensors"]
    outputs: ["${vars.work}/parser"]

  - name: score-parser
    help: "Print Smatch and its parts."
    script: ["python -m spacy_amrsum.training score-parser '${vars.amr_dev}' --weights '${vars.work}/parser'"]
    deps: ["${vars.work}/parser", "${vars.amr_dev}"]
    no_skip: true

  - name: train-clusterer
    help: "Train the model that weighs a topic's phrases."
    script:
      - >-
        python -m spacy train configs/clusterer.cfg -o '${vars.work}/clusterer' --paths.train '${vars.train}'
        --paths.dev '${vars.dev}' --paths.extra '${vars.extra}' --training.max_steps ${vars.clusterer_steps}
    deps: ["${vars.train}", "configs/clusterer.cfg", "${vars.dev}"]
    outputs: ["${vars.work}/clusterer/model-last"]

  - name: train-extractor
    help: "Train the model that weighs the source graphs' nodes and edges."
    script:
      - >-
        python -m spacy train configs/extractor.cfg -o '${vars.work}/extractor' --paths.train '${vars.train}'
        --paths.dev '${vars.dev}' --paths.extra '${vars.extra}' --training.max_steps ${vars.extractor_steps}
        --paths.clusterer '${vars.work}/clusterer/model-last/sentence_clusterer'
        --paths.annotator '${vars.work}/parser'
    deps:
      ["${vars.work}/clusterer/model-last", "${vars.work}/parser", "${vars.train}", "configs/extractor.cfg", "${vars.dev}"]
    outputs: ["${vars.work}/extractor/model-last"]

  - name: assemble
    help: "Load the trained stages into amr_summarizer, and save a pipeline that spacy.load opens."
    script:
      - >-
        python -m spacy_amrsum.training assemble '${vars.work}/pipeline' --annotator '${vars.work}/parser'
        --clusterer '${vars.work}/clusterer/model-last/sentence_clusterer'
        --extractor '${vars.work}/extractor/model-last/amr_graph_extractor'
    deps: ["${vars.work}/parser", "${vars.work}/clusterer/model-last", "${vars.work}/extractor/model-last"]
    outputs: ["${vars.work}/pipeline"]

  - name: evaluate
    help: "Print the assembled pipeline's ROUGE."
    script: ["python -m spacy_amrsum evaluate '${vars.dev}' --pipeline '${vars.work}/pipeline'"]
    deps: ["${vars.work}/pipeline", "${vars.dev}"]
    no_skip: true

  - name: train-paper
    help: "Train the paper's planner by ramp loss, once for each way of making pairs."
    script:
      - >-
        python -m spacy train configs/paper_extractor.cfg -o '${vars.work}/paper/lcs' --paths.train '${vars.train}'
        --corpora.train.pairing.measure lcs --training.max_steps ${vars.paper_steps}
      - >-
        python -m spacy train configs/paper_extractor.cfg -o '${vars.work}/paper/smatch' --paths.train '${vars.train}'
        --corpora.train.pairing.measure smatch --training.max_steps ${vars.paper_steps}
      - >-
        python -m spacy train configs/paper_extractor.cfg -o '${vars.work}/paper/coverage' --paths.train '${vars.train}'
        --corpora.train.pairing.measure coverage --training.max_steps ${vars.paper_steps}
      - >-
        python -m spacy train configs/paper_extractor.cfg -o '${vars.work}/paper/vsm' --paths.train '${vars.train}'
        --corpora.train.pairing.measure vsm --training.max_steps ${vars.paper_steps}
    deps: ["configs/paper_extractor.cfg", "${vars.train}"]
    outputs: ["${vars.work}/paper"]

  - name: print-tables
    help: "Print our versions of the paper's Tables 1 and 2."
    script: ["python -m spacy_amrsum.training reproduce configs/paper.cfg '${vars.dev}' '${vars.work}/paper'"]
    deps: ["configs/paper.cfg", "${vars.work}/paper", "${vars.dev}"]
    no_skip: true
