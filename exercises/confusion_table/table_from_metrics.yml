title: {en: Recovering the table, ru: Восстановление матрицы ошибок}
topic: confusion table
level: intermediate
given:
  images: 500..1000 step 100
  hits: 36..180 step 12
  p: {one_of: [0.4, 0.5, 0.6, 0.75, 0.8]}
  r: {one_of: [0.5, 0.6, 0.75, 0.8]}
  fractures: hits / r
require:
  - p != r
  - fractures + hits / p < 0.7 * images
text:
  en: |
    A paper tests a model on << images >> X-ray images, of which << fractures >> show a fracture (the positive
    class). It reports a precision of exactly << p >> and a recall of exactly << r >>, but leaves out the table.
  ru: |
    В статье модель проверяют на << images >> рентгеновских снимках; снимков с переломом (положительный класс) среди
    них << fractures >>. Точность (precision) равна ровно << p >>, полнота (recall) — ровно << r >>,
    а матрицу ошибок авторы не приводят.
ask:
  tp:
    value: r * fractures
    kind: count
    prompt: {en: True positives (TP), ru: Истинно положительные (TP)}
    mistakes:
      precision_for_recall:
        value: p * fractures
        hint:
          en: Precision is a share of the predicted positives. Which metric is a share of the actual ones?
          ru: Точность (precision) — доля от предсказаний класса 1. Какая метрика — доля от настоящих переломов?
    explain:
      en: Recall is the share of the fractures that were found.
      ru: Полнота (recall) — это доля найденных переломов.
  fn:
    value: fractures - tp
    kind: count
    prompt: {en: False negatives (FN), ru: Ложноотрицательные (FN)}
  fp:
    value: tp / p - tp
    kind: count
    prompt: {en: False positives (FP), ru: Ложноположительные (FP)}
    mistakes:
      all_predicted_positives:
        value: tp / p
        hint:
          en: This is every image that the model called positive, right or wrong.
          ru: Это все снимки, которые модель отнесла к классу 1, — и верно, и ошибочно.
      share_of_tp:
        value: (1 - p) * tp
        hint:
          en: 1 − precision is a share of TP + FP, not of TP.
          ru: 1 − precision — это доля от TP + FP, а не от TP.
    explain:
      en: TP divided by precision is the number of predicted positives, TP + FP.
      ru: Разделив TP на точность (precision), получим число предсказаний класса 1, то есть TP + FP.
  tn:
    value: images - fractures - fp
    kind: count
    prompt: {en: True negatives (TN), ru: Истинно отрицательные (TN)}
