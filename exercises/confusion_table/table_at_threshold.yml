title: {en: From scores to the table, ru: От оценок к матрице ошибок}
topic: confusion table
level: basic
given:
  model:
    scores: {positives: 5..10, negatives: 5..10, ties: 3..4, auc: 0.55..0.85}
  rank: 4..size(model) - 3
  threshold: score_at(model, rank)
  alerts: at_threshold(model, threshold)
text:
  en: |
    A model scores pumps for the risk of failing within a month. Class 1 marks the pumps that failed.
    << model >>

    The plant sets the threshold at << threshold >>.
  ru: |
    Модель оценивает риск того, что насос откажет в течение месяца. Класс 1 — отказавшие насосы.
    << model >>

    На заводе выбрали порог << threshold >>.
ask:
  tp:
    value: tp(alerts)
    traps: [strict_threshold]
  fp:
    value: fp(alerts)
    traps: [strict_threshold]
  fn: fn(alerts)
  tn: tn(alerts)
