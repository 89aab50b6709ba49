title: {en: A ROC curve through ties, ru: ROC-кривая при равных оценках}
topic: ROC curve
level: intermediate
given:
  model:
    scores: {positives: 4..6, negatives: 4..5, grid: 0.1, ties: 2, auc: 0.52..0.85}
text:
  en: |
    A model scores job applications, and rounds its scores to one decimal place. Class 1 marks those that led to an offer.
    << model >>
  ru: |
    Модель оценивает отклики на вакансию и округляет оценки до десятых. Класс 1 — отклики, за которыми последовал приём на работу.
    << model >>
ask:
  curve:
    value: roc_curve(model)
    points: 2
    traps: [ties_as_wins, ties_as_losses]
    explain:
      en: No threshold parts equal scores. The step up and the step right are taken at once, along a diagonal.
      ru: Равные оценки не разделить никаким порогом, поэтому шаги вверх и вправо делаются сразу, по диагонали.
  auc:
    value: roc_auc(model)
    places: 3
    traps: [ties_as_wins, ties_as_losses]
