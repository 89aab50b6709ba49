title: {en: Drawing a ROC curve, ru: Построение ROC-кривой}
topic: ROC curve
level: basic
given:
  model:
    scores: {positives: 4..6, negatives: 5..7, auc: 0.52..0.8}
text:
  en: |
    A weather model scored the chance of rain on << size(model) >> days. Class 1 is a day when it rained.
    << model >>

    Draw the ROC curve on a grid with a row for each positive and a column for each negative.
  ru: |
    Погодная модель оценила шансы дождя для << size(model) >> дней. Класс 1 — дни, когда дождь был.
    << model >>

    Постройте ROC-кривую на сетке, где строк столько, сколько положительных объектов, а столбцов — сколько отрицательных.
ask:
  curve:
    value: roc_curve(model)
    points: 2
    traps: [unsorted_scores, axes_swapped]
  area:
    value: roc_auc(model)
    prompt: {en: Area under the curve, ru: Площадь под кривой}
    places: 3
    traps: [one_minus_auc]
