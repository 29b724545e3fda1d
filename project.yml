title: "spacy-amrsum"
description: >-
  Trains the components and assembles a pipeline. It runs on the sample in `assets/` by default.
  Point it at your own data with `spacy project run train . --vars.train mine.jsonl`.

vars:
  work: "work"
  # Topics with references. `extra` is an optional second corpus that counts for less. An empty file is none.
  train: "assets/topics.jsonl"
  dev: "assets/topics.jsonl"
  extra: "assets/none.jsonl"
  # Key facts of those topics, as in labels/facts.jsonl. With an empty file, the references alone train the extractor.
  labels: "assets/none.jsonl"
  lang: "en"
  seed: 0
  # For `convert`: a corpus in its publisher's form, the references of DUC or TAC folders, and where it goes.
  corpus: "assets/topics.jsonl"
  references: "null"
  converted: "work/topics.jsonl"
  # "null" trains the clusterer and the extractor from nothing. "default" goes on from the shipped weights.
  start: "null"
  # The parser's data. `parser_start` is "none", "default", or a parser's folder to fine-tune.
  amr: "assets/graphs.amr"
  amr_dev: "assets/graphs.amr"
  syntax: "assets/syntax.jsonl"
  parser_config: "configs/parser.cfg"
  parser_start: "default"
  # These steps suit the sample. docs/training.md gives them for a real corpus.
  parser_steps: 10
  # On the command line, options need a space before their first dashes: --vars.parser_options " --words 900".
  parser_options: "--learn-rate 0.0005"
  clusterer_steps: 101
  clusterer_options: ""
  extractor_steps: 51
  paper_steps: 6
  encoder: "FacebookAI/roberta-base"
  teacher_steps: 10
  raw_words: 0
  ranker_config: "configs/ranker_cpu.cfg"
  ranker_steps: 21
  ranker_words: 100
  ranker_options: ""
  seq2seq: "google/flan-t5-small"
  seq2seq_steps: 10
  # For `facts`, `differences` and `judge`: the labels, and the corpora that hold their topics beside the folder's
  # invented.jsonl. `corpora` has any number of paths, with spaces between them. `vectors`, `encoder` and `sentences`
  # read them after `train`, and `doubts` and `notices` learn from them alone.
  label_folder: "labels"
  # For `doubts`: true and false sentences about the topics of `corpora`, in the form that labels/README.md gives.
  claims: "assets/none.jsonl"
  corpora: ""
  # 0 gives each classifier the steps that the shipped one had.
  facts_steps: 0
  judge_steps: 0
  check_steps: 0
  judge_options: ""
  vectors_encoder: "sentence-transformers/all-MiniLM-L6-v2"
  vectors_stems: 28000
  # `encoder` distils `vectors_encoder` on the text of `train` and `corpora`.
  encoder_steps: 10
  encoder_options: ""
  sentences_steps: 10
  # For `remake-parser`: the model whose word vectors the parser starts from, and the shipped parser's steps.
  first_vectors: "sentence-transformers/all-MiniLM-L12-v2"
  remake_first_steps: 9047
  remake_teacher_steps: 2600
  remake_second_steps: 2800
  remake_last_steps: 420
  # For `label-syntax`: the spaCy pipeline that labels sentences of `train`, and how many.
  syntax_pipeline: "en_core_web_trf"
  syntax_sentences: 25600
  # For `ship`: a model's name in docs/models.md, and the folder that it is copied into.
  model: "none"
  weights: "spacy_amrsum/weights"
  # For `package`.
  name: "amrsum"
  version: "1.0.0"
  gpu_id: -1

workflows:
  train: [check, prepare-parser, train-parser, export-parser, train-clusterer, train-extractor, assemble]
  extractive: [check, train-clusterer, assemble-extractive]
  ranker: [check, train-ranker]
  vectors: [fit-vectors]
  encoder: [fit-encoder]
  sentences: [fit-sentences]
  facts: [fit-facts]
  differences: [fit-differences]
  judge: [fit-judge]
  doubts: [fit-check]
  notices: [fit-notices]
  parser: [check-graphs, prepare-parser, train-parser, export-parser, score-parser]
  distil: [check-graphs, prepare-parser, train-teacher, train-student, export-parser, score-parser]
  distil-cpu: [check-graphs, prepare-parser, train-teacher-cpu, train-student-cpu, export-parser, score-parser]
  remake-parser: [prepare-parser, remake-first, remake-teacher, remake-second, remake-last, export-parser]
  amrlib: [check-graphs, train-amrlib-parser, train-amrlib-generator]
  reproduce: [check, train-paper, print-tables]

# Every script goes through `launch`, which makes the quotes around its paths work on Windows too.
# In a list, spaCy joins an entry that ends with a variable to one that starts with one, so a plain
# file name stands between such deps.
commands:
  - name: convert
    help: "Write DUC or TAC folders, or AbMuSu's JSON lines, as TOPICS.jsonl."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training convert '${vars.corpus}' '${vars.converted}'
        --references '${vars.references}'
    deps: ["${vars.corpus}"]
    outputs: ["${vars.converted}"]

  - name: convert-graphs
    help: "Write PENMAN as the .spacy file that spacy evaluate takes."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training convert-graphs '${vars.amr_dev}'
        '${vars.work}/graphs.spacy'
    deps: ["${vars.amr_dev}"]
    outputs: ["${vars.work}/graphs.spacy"]

  - name: check-graphs
    help: "Refuse a faulty PENMAN corpus, naming the line."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training check-graphs '${vars.amr}' '${vars.amr_dev}'
    deps: ["${vars.amr}", "project.yml", "${vars.amr_dev}"]

  - name: check
    help: "Refuse a faulty corpus, naming the line."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training check '${vars.train}' '${vars.dev}'
        --extra '${vars.extra}'
    deps: ["${vars.train}", "project.yml", "${vars.dev}"]

  - name: label-syntax
    help: "Label sentences with another pipeline's syntax, as the file that the `syntax` variable takes."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training label-syntax '${vars.train}'
        '${vars.work}/syntax.jsonl' '${vars.syntax_pipeline}' ${vars.syntax_sentences} --seed ${vars.seed}
    deps: ["${vars.train}"]
    outputs: ["${vars.work}/syntax.jsonl"]

  - name: prepare-parser
    help: "Align graphs with their words, and write the parser's lexicon and training arrays."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training prepare-parser '${vars.parser_config}'
        '${vars.work}/prepared' '${vars.amr}' '${vars.syntax}' --start '${vars.parser_start}'
    deps: ["${vars.parser_config}", "project.yml", "${vars.amr}", "project.yml", "${vars.syntax}"]
    outputs: ["${vars.work}/prepared/arrays.npz"]

  - name: train-parser
    help: "Train the parser on the labelled sentences."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/parser.safetensors' --steps ${vars.parser_steps} --gpu-id ${vars.gpu_id}
        --seed ${vars.seed} ${vars.parser_options}
    deps: ["${vars.work}/prepared/arrays.npz"]
    outputs: ["${vars.work}/prepared/parser.safetensors"]

  - name: train-teacher
    help: "Fine-tune a pretrained encoder as a large parser."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/teacher.safetensors' --encoder '${vars.encoder}' --steps ${vars.teacher_steps}
        --words 4000 --learn-rate 0.0015 --encoder-share 0.06 --gpu-id ${vars.gpu_id}
    deps: ["${vars.work}/prepared/arrays.npz"]
    outputs: ["${vars.work}/prepared/teacher.safetensors"]

  - name: train-student
    help: "Train the parser on the teacher's predictions for all the text."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/parser.safetensors' --encoder '${vars.encoder}'
        --teacher '${vars.work}/prepared/teacher.safetensors' --steps ${vars.parser_steps} --gpu-id ${vars.gpu_id}
        ${vars.parser_options}
    deps: ["${vars.work}/prepared/arrays.npz", "${vars.work}/prepared/teacher.safetensors"]
    outputs: ["${vars.work}/prepared/parser.safetensors"]

  - name: train-teacher-cpu
    help: "Store a frozen encoder's vectors, and train a parser that reads them."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.read_context '${vars.work}/prepared'
        --encoder '${vars.encoder}' --raw-words ${vars.raw_words}
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/reader.safetensors' --context --steps ${vars.teacher_steps} --words 1500
        --learn-rate 0.003 --dropout 0.25 --seed ${vars.seed}
    deps: ["${vars.work}/prepared/arrays.npz"]
    outputs: ["${vars.work}/prepared/reader.safetensors"]

  - name: train-student-cpu
    help: "Train the parser on that teacher's predictions."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/parser.safetensors' --context --teacher '${vars.work}/prepared/reader.safetensors'
        --steps ${vars.parser_steps} --seed ${vars.seed} ${vars.parser_options}
    deps: ["${vars.work}/prepared/arrays.npz", "${vars.work}/prepared/reader.safetensors"]
    outputs: ["${vars.work}/prepared/parser.safetensors"]

  - name: remake-first
    help: "Train a parser on the labelled graphs, from pretrained word vectors."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/first.safetensors' --vectors '${vars.first_vectors}' --steps ${vars.remake_first_steps}
        --words 1500 --learn-rate 0.004 --dropout 0.25 --seed ${vars.seed}
    deps: ["${vars.work}/prepared/arrays.npz"]
    outputs: ["${vars.work}/prepared/first.safetensors"]

  - name: remake-teacher
    help: "Go on from it to a teacher that also reads a frozen encoder's vectors."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.read_context '${vars.work}/prepared'
        --encoder '${vars.encoder}' --raw-words ${vars.raw_words}
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/reader.safetensors' --start '${vars.work}/prepared/first.safetensors' --context
        --steps ${vars.remake_teacher_steps} --words 1500 --learn-rate 0.003 --dropout 0.25 --seed ${vars.seed}
    deps: ["${vars.work}/prepared/first.safetensors"]
    outputs: ["${vars.work}/prepared/reader.safetensors"]

  - name: remake-second
    help: "Train the first parser on the teacher's predictions."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/second.safetensors' --start '${vars.work}/prepared/first.safetensors' --context
        --teacher '${vars.work}/prepared/reader.safetensors' --steps ${vars.remake_second_steps} --words 1500
        --learn-rate 0.0025 --labelled-share 0.1 --seed ${vars.seed}
    deps: ["${vars.work}/prepared/reader.safetensors"]
    outputs: ["${vars.work}/prepared/second.safetensors"]

  - name: remake-last
    help: "End on the corpora that the config gives a last_weight."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_parser '${vars.work}/prepared'
        '${vars.work}/prepared/parser.safetensors' --start '${vars.work}/prepared/second.safetensors' --last --context
        --teacher '${vars.work}/prepared/reader.safetensors' --steps ${vars.remake_last_steps} --words 1500
        --learn-rate 0.0012 --labelled-share 0.4 --seed ${vars.seed}
    deps: ["${vars.work}/prepared/second.safetensors"]
    outputs: ["${vars.work}/prepared/parser.safetensors"]

  - name: export-parser
    help: "Quantize the parser and export it to ONNX."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training export-parser '${vars.work}/prepared'
        '${vars.work}/prepared/parser.safetensors' '${vars.work}/parser'
    deps: ["${vars.work}/prepared/parser.safetensors"]
    outputs: ["${vars.work}/parser"]

  - name: score-parser
    help: "Print Smatch and its parts."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training score-parser '${vars.amr_dev}'
        --weights '${vars.work}/parser'
    deps: ["${vars.work}/parser", "${vars.amr_dev}"]
    no_skip: true

  - name: train-clusterer
    help: "Train the model that weighs a topic's phrases."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy train configs/clusterer.cfg -o '${vars.work}/clusterer'
        --paths.train '${vars.train}' --paths.dev '${vars.dev}' --paths.extra '${vars.extra}'
        --training.max_steps ${vars.clusterer_steps} --training.eval_frequency ${vars.clusterer_steps}
        --components.sentence_clusterer.weights ${vars.start} --nlp.lang ${vars.lang} --system.seed ${vars.seed}
        ${vars.clusterer_options}
    deps: ["${vars.train}", "configs/clusterer.cfg", "${vars.dev}", "project.yml", "${vars.extra}"]
    outputs: ["${vars.work}/clusterer/model-last"]

  - name: train-extractor
    help: "Train the model that weighs the source graphs' nodes and edges, and the facts."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy train configs/extractor.cfg -o '${vars.work}/extractor'
        --paths.train '${vars.train}' --paths.dev '${vars.dev}' --paths.extra '${vars.extra}'
        --training.max_steps ${vars.extractor_steps} --training.eval_frequency ${vars.extractor_steps}
        --paths.clusterer '${vars.work}/clusterer/model-last/sentence_clusterer' --paths.annotator '${vars.work}/parser'
        --components.amr_graph_extractor.weights ${vars.start} --paths.labels '${vars.labels}'
        --system.seed ${vars.seed}
    deps:
      ["${vars.work}/clusterer/model-last", "${vars.work}/parser", "${vars.train}", "configs/extractor.cfg",
       "${vars.dev}", "project.yml", "${vars.extra}", "project.yml", "${vars.labels}"]
    outputs: ["${vars.work}/extractor/model-last"]

  - name: assemble
    help: "Load the trained stages into amr_summarizer, and save a pipeline that spacy.load opens."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training assemble '${vars.work}/pipeline'
        --annotator '${vars.work}/parser' --clusterer '${vars.work}/clusterer/model-last/sentence_clusterer'
        --extractor '${vars.work}/extractor/model-last/amr_graph_extractor'
    deps: ["${vars.work}/parser", "${vars.work}/clusterer/model-last", "${vars.work}/extractor/model-last"]
    outputs: ["${vars.work}/pipeline"]

  - name: assemble-extractive
    help: "Save a pipeline with the trained clusterer alone, for any language."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training assemble '${vars.work}/pipeline'
        --lang ${vars.lang} --clusterer '${vars.work}/clusterer/model-last/sentence_clusterer'
    deps: ["${vars.work}/clusterer/model-last"]
    outputs: ["${vars.work}/pipeline"]

  - name: train-ranker
    help: "Train subgraph_ranker. Its model-last is a pipeline that spacy.load opens."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy train '${vars.ranker_config}' -o '${vars.work}/ranker'
        --paths.train '${vars.train}' --paths.dev '${vars.dev}' --nlp.lang ${vars.lang}
        --training.max_steps ${vars.ranker_steps} --training.eval_frequency ${vars.ranker_steps}
        --system.seed ${vars.seed} --gpu-id ${vars.gpu_id} --components.subgraph_ranker.max_words ${vars.ranker_words}
        ${vars.ranker_options}
    deps: ["${vars.ranker_config}", "project.yml", "${vars.train}", "project.yml", "${vars.dev}"]
    outputs: ["${vars.work}/ranker/model-last"]

  # The `fit` steps always run, since a list of corpora cannot be a dep.
  - name: fit-vectors
    help: "Make the table of word vectors, by letting a sentence encoder read each word."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training fit-vectors '${vars.work}/vectors' '${vars.train}'
        ${vars.corpora} --encoder '${vars.vectors_encoder}' --stems ${vars.vectors_stems}
    deps: ["${vars.train}"]
    outputs: ["${vars.work}/vectors/words.safetensors"]
    no_skip: true

  - name: fit-encoder
    help: "Distil the sentence encoder that search and grouping use."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training fit-encoder '${vars.work}/encoder' '${vars.train}'
        ${vars.corpora} --teacher '${vars.vectors_encoder}' --steps ${vars.encoder_steps} --seed ${vars.seed}
        ${vars.encoder_options}
    deps: ["${vars.train}"]
    outputs: ["${vars.work}/encoder"]
    no_skip: true

  - name: fit-sentences
    help: "Count how words are used, and fit the tagger that finds a transcript's sentences."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training fit-sentences '${vars.work}/sentences'
        '${vars.train}' ${vars.corpora} --steps ${vars.sentences_steps} --seed ${vars.seed}
    deps: ["${vars.train}"]
    outputs: ["${vars.work}/sentences"]
    no_skip: true

  - name: fit-facts
    help: "Fit the classifiers that match mentions, sentences and quantities, and that tell how a sentence reads."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training fit-facts '${vars.work}/classifiers'
        '${vars.label_folder}' '${vars.label_folder}/invented.jsonl' ${vars.corpora} --steps ${vars.facts_steps}
    deps: ["${vars.label_folder}"]
    outputs: ["${vars.work}/classifiers"]
    no_skip: true

  - name: fit-differences
    help: "Fit the classifiers that find disagreements, and that tell what is new beside seen sources."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training fit-differences '${vars.work}/classifiers'
        '${vars.label_folder}' '${vars.label_folder}/invented.jsonl' ${vars.corpora} --steps ${vars.facts_steps}
    deps: ["${vars.label_folder}"]
    outputs: ["${vars.work}/classifiers"]
    no_skip: true

  - name: fit-judge
    help: "Fit the judge of edits. spacy_amrsum.LearnedJudge.v1 takes its file as `weights`."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training fit-judge '${vars.work}/judge.safetensors'
        '${vars.label_folder}' '${vars.label_folder}/invented.jsonl' ${vars.corpora} --steps ${vars.judge_steps}
        ${vars.judge_options}
    deps: ["${vars.label_folder}"]
    outputs: ["${vars.work}/judge.safetensors"]
    no_skip: true

  - name: fit-check
    help: "Fit the network with which `cite` doubts a word, on true and false sentences about the topics of `corpora`."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training fit-check '${vars.work}/classifiers'
        '${vars.claims}' ${vars.corpora} --steps ${vars.check_steps}
    outputs: ["${vars.work}/classifiers"]
    no_skip: true

  - name: fit-notices
    help: "Fit the classifier that tells a site's notice from news, on the text that recurs across `corpora`."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training fit-notices
        '${vars.work}/classifiers/notices.safetensors' ${vars.corpora}
    outputs: ["${vars.work}/classifiers/notices.safetensors"]
    no_skip: true

  - name: ship
    help: "Make a trained model the package's default, by copying it over the shipped one."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training ship '${vars.work}' '${vars.weights}' ${vars.model}
    no_skip: true

  - name: train-amrlib-parser
    help: "Fine-tune a sequence-to-sequence parser, and save it in amrlib's format."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_seq2seq parser '${vars.work}/amrlib-parser'
        '${vars.amr}' --base '${vars.seq2seq}' --steps ${vars.seq2seq_steps} --seed ${vars.seed} --gpu-id ${vars.gpu_id}
    deps: ["${vars.amr}"]
    outputs: ["${vars.work}/amrlib-parser"]

  - name: train-amrlib-generator
    help: "Fine-tune a sequence-to-sequence generator, and save it in amrlib's format."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training.fit_seq2seq generator
        '${vars.work}/amrlib-generator' '${vars.amr}' --base '${vars.seq2seq}' --steps ${vars.seq2seq_steps}
        --seed ${vars.seed} --gpu-id ${vars.gpu_id}
    deps: ["${vars.amr}"]
    outputs: ["${vars.work}/amrlib-generator"]

  - name: package
    help: "Build the assembled pipeline as a wheel. It needs the build package."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy package '${vars.work}/pipeline' '${vars.work}' --name ${vars.name}
        --version ${vars.version} --build wheel --force
    deps: ["${vars.work}/pipeline"]
    outputs: ["${vars.work}/${vars.lang}_${vars.name}-${vars.version}/dist"]

  - name: evaluate
    help: "Print the assembled pipeline's ROUGE."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum evaluate '${vars.dev}' --pipeline '${vars.work}/pipeline'
    deps: ["${vars.work}/pipeline", "${vars.dev}"]
    no_skip: true

  - name: train-paper
    help: "Train the paper's planner by ramp loss, once for each way of making pairs."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy train configs/paper_extractor.cfg -o '${vars.work}/paper/lcs'
        --paths.train '${vars.train}' --corpora.train.pairing.measure lcs --training.max_steps ${vars.paper_steps}
      - >-
        python -m spacy_amrsum.training.launch spacy train configs/paper_extractor.cfg -o '${vars.work}/paper/smatch'
        --paths.train '${vars.train}' --corpora.train.pairing.measure smatch --training.max_steps ${vars.paper_steps}
      - >-
        python -m spacy_amrsum.training.launch spacy train configs/paper_extractor.cfg -o '${vars.work}/paper/coverage'
        --paths.train '${vars.train}' --corpora.train.pairing.measure coverage --training.max_steps ${vars.paper_steps}
      - >-
        python -m spacy_amrsum.training.launch spacy train configs/paper_extractor.cfg -o '${vars.work}/paper/vsm'
        --paths.train '${vars.train}' --corpora.train.pairing.measure vsm --training.max_steps ${vars.paper_steps}
    deps: ["configs/paper_extractor.cfg", "${vars.train}"]
    outputs: ["${vars.work}/paper"]

  - name: print-tables
    help: "Print our versions of the paper's Tables 1 and 2."
    script:
      - >-
        python -m spacy_amrsum.training.launch spacy_amrsum.training reproduce configs/paper.cfg '${vars.dev}'
        '${vars.work}/paper'
    deps: ["configs/paper.cfg", "${vars.work}/paper", "${vars.dev}"]
    no_skip: true
