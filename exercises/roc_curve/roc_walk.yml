title: {en: Drawing a ROC curve, ru: Построение ROC-кривой}
topic: ROC curve
level: basic
given:
  model:
    scores: {positives: 3..5, negatives: 4..5, auc: 0.55..0.92}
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
    explain:
      en: Go down from the highest score. Step up by 1/<< positives_in(model) >> for a 1, and right by 1/<< negatives_in(model) >> for a 0.
      ru: Идём по убыванию оценки. Единица даёт шаг вверх на 1/<< positives_in(model) >>, ноль — вправо на 1/<< negatives_in(model) >>.
  area:
    value: roc_auc(model)
    prompt: {en: Area under the curve, ru: Площадь под кривой}
    traps: [one_minus_auc]
