title: {en: Choosing interns, ru: Отбор стажёров}
topic: diagnostic tests
level: basic
given:
  test: table(19, 1, 4, 36)
text:
  en: |
    A company has records of 300 candidates for an internship. It trains a model on 80% of them and
    tests it on the rest. A suitable candidate is positive, and the model accepts a candidate whose
    score is ≥ 0.5.

    In the test it accepted 19 suitable candidates and 1 unsuitable one, and turned down 4 suitable ones.
    Everybody else was unsuitable and was turned down.
  ru: |
    У компании есть данные о 300 кандидатах на стажировку. На 80% из них модель обучили, на остальных —
    проверили. Положительный класс — подходящие кандидаты; модель принимает кандидата, если его оценка ≥ 0,5.

    На тесте она приняла 19 подходящих кандидатов и 1 неподходящего, а 4 подходящим отказала.
    Все остальные не подходили и получили отказ.
ask:
  test_size:
    value: total(test)
    prompt: {en: Number of candidates in the test set, ru: Число кандидатов в тестовой выборке}
    explain: {en: It is 20% of 300., ru: Это 20% от 300.}
  tn:
    value: tn(test)
    explain:
      en: "The rest of the test set: 60 − 19 − 1 − 4."
      ru: "Остаток тестовой выборки: 60 − 19 − 1 − 4."
  accuracy: accuracy(test)
  sensitivity:
    value: recall(test)
    prompt: {en: Sensitivity, ru: Чувствительность (sensitivity)}
  specificity: specificity(test)
  higher_threshold:
    prompt:
      en: The threshold rises from 0.5 to 0.75. What can happen?
      ru: Порог подняли с 0,5 до 0,75. Что может произойти?
    many: true
    options:
      - text: {en: Sensitivity rises, ru: Чувствительность вырастет}
      - text: {en: Sensitivity falls, ru: Чувствительность снизится}
        right: true
      - text: {en: Specificity rises, ru: Специфичность вырастет}
        right: true
      - text: {en: Specificity falls, ru: Специфичность снизится}
    explain:
      en: A higher threshold can only turn acceptances into refusals, so TP may become FN, and FP may become TN.
      ru: Более высокий порог может лишь заменить приём отказом, то есть TP переходят в FN, а FP — в TN.
