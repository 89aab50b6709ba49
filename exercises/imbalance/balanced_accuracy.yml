title: {en: Balanced accuracy, ru: Сбалансированная доля верных ответов (balanced accuracy)}
topic: imbalance
level: basic
given:
  faulty: {one_of: [20, 25, 40, 50]}
  model:
    confusion:
      total: faulty + 500
      positives: faulty
      tp: faulty / 5..4 * faulty / 5
      fp: 10..100 step 5
text:
  en: A model inspects welds, few of which are faulty (the positive class). << model | rows_truth >>
  ru: Модель проверяет сварные швы; дефектных (положительный класс) среди них немного. << model | rows_truth >>
ask:
  recall:
    value: recall(model)
    traps: [precision_for_recall]
  specificity: specificity(model)
  balanced:
    value: balanced_accuracy(model)
    traps: [plain_accuracy]
    explain:
      en: Each class has the same weight, so the many sound welds cannot hide the missed faults. A constant answer gets 1/2.
      ru: Классы весят одинаково, поэтому множество хороших швов не скрывает пропущенных дефектов. Постоянный ответ получает 1/2.
