title: {en: A thinned-out test set, ru: Прореженная тестовая выборка}
topic: imbalance
level: advanced
given:
  hits: 50..90
  alarms: 4..25
  factor: {one_of: [4, 5, 10, 20]}
  sample: table(hits, alarms, 100 - hits, 100 - alarms)
  full: table(hits, factor * alarms, 100 - hits, factor * (100 - alarms))
  metric:
    one_of:
      - {moves: stays, name: {en: ROC-AUC, ru: ROC-AUC}}
      - {moves: stays, name: {en: specificity, ru: специфичность}}
      - {moves: falls, name: {en: the area under the PR curve, ru: площадь под PR-кривой}}
      - {moves: falls, name: {en: the share of positives, ru: доля положительного класса}}
      - {moves: rises, name: {en: negative predictive value (NPV), ru: прогностическая ценность отрицательного результата (NPV)}}
      - {moves: rises, name: {en: the share of false alarms among all alarms, ru: доля ложных тревог среди всех тревог}}
text:
  en: |
    To test a detector of network attacks (the positive class), engineers kept every attack in their log
    but only one normal session in << factor >>. << sample >>

    Assume that in the full log each normal session of this sample stands for << factor >> with the same score.
  ru: |
    Чтобы проверить детектор сетевых атак (положительный класс), инженеры оставили в журнале все атаки,
    но лишь один обычный сеанс из << factor >>. << sample >>

    Считайте, что каждому обычному сеансу из выборки в полном журнале отвечают << factor | сеанс, сеанса, сеансов >> с той же оценкой.
ask:
  precision:
    value: precision(full)
    prompt: {en: Precision on the full log, ru: Точность (precision) на полном журнале}
    traps: [as_on_the_sample]
    mistakes:
      as_on_the_sample:
        value: precision(sample)
        hint: &sample
          en: This is the value on the sample. Which cells grow when the normal sessions come back?
          ru: Это значение на выборке. Какие ячейки вырастут, если вернуть все обычные сеансы?
    explain:
      en: FP and TN are multiplied by << factor >>, while TP and FN stay as they are.
      ru: FP и TN умножаются на << factor >>, а TP и FN не меняются.
  f1:
    value: f1(full)
    prompt: {en: F1 on the full log, ru: F1-мера на полном журнале}
    mistakes:
      as_on_the_sample:
        value: f1(sample)
        hint: *sample
  change:
    prompt:
      en: Going from the sample to the full log, what happens to << metric.name >>?
      ru: Как изменится << metric.name >> при переходе от выборки к полному журналу?
    options:
      - text: {en: It rises, ru: Вырастет}
        right: metric.moves == "rises"
      - text: {en: It falls, ru: Снизится}
        right: metric.moves == "falls"
      - text: {en: It stays the same, ru: Не изменится}
        right: metric.moves == "stays"
    explain:
      en: >-
        Shares within one true class stay the same, and so does the ROC curve, which is built from them.
        Shares that mix the classes lean toward the negatives: precision and the PR curve fall, and NPV rises.
      ru: >-
        Доли внутри одного истинного класса не меняются, как и построенная по ним ROC-кривая. Доли, в которых классы
        смешаны, сдвигаются в пользу отрицательного: точность (precision) и PR-кривая опускаются, а NPV растёт.
