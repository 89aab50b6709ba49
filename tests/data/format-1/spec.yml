title: {en: Every kind of question, ru: Все виды вопросов}
given:
  model: {confusion: {tp: 48, fp: 2, fn: 52, tn: 98}}
  ranking: {scores: {labels: [1, 0, 0, 1, 0], values: [0.7, 0.2, 0.3, 0.25, 0.1]}}
  drawn: {scores: {positives: 2..4, negatives: 3..5, ties: 1}}
  beta: {one_of: [0.5, 2]}
  size: 100..500 step 50
require:
  - precision(model) > recall(model)
text: |
  A bank tests its model with $\beta = << beta >>$ on << size >> people. << model >> << ranking >> << drawn >>
ask:
  tp: tp(model)
  precision: precision(model)
  recall: recall(model)
  f1: {value: f1(model), points: 2, traps: [arithmetic_mean]}
  f: {value: "f_beta(model, beta)", places: 3}
  none: precision(at_threshold(ranking, 0.9))
  curve: roc_curve(ranking)
  auc: roc_auc(ranking)
  area: pr_auc_from_origin(ranking)
  drawn_auc: roc_auc(drawn)
  higher:
    options:
      - {text: Precision, right: precision(model) > recall(model)}
      - {text: Recall, right: precision(model) < recall(model)}
  rates:
    many: true
    options: [{text: Recall, right: true}, {text: FNR, right: true}, FPR]
  build:
    such_that: [precision(answer) == 0.8]
    example: table(8, 2, 1, 1)
