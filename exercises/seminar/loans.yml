title: {en: Two credit models, ru: Две кредитные модели}
topic: precision and recall
level: basic
given:
  a: table(80, 20, 20, 80)
  b: table(48, 2, 52, 98)
text:
  en: |
    A bank tested two models on 200 past borrowers. A borrower who repays is positive,
    and a positive prediction means a loan.

    Model A: << a >>

    Model B: << b >>
  ru: |
    Банк проверил две модели на 200 прошлых заёмщиках. Положительный класс — те, кто возвращает кредит;
    положительный прогноз означает выдачу кредита.

    Модель A: << a >>

    Модель B: << b >>
ask:
  accuracy_a:
    value: accuracy(a)
    prompt: {en: Accuracy of model A, ru: Доля верных ответов (accuracy) модели A}
  precision_a:
    value: precision(a)
    prompt: {en: Precision of model A, ru: Точность (precision) модели A}
  recall_a:
    value: recall(a)
    prompt: {en: Recall of model A, ru: Полнота (recall) модели A}
  accuracy_b:
    value: accuracy(b)
    prompt: {en: Accuracy of model B, ru: Доля верных ответов (accuracy) модели B}
  precision_b:
    value: precision(b)
    prompt: {en: Precision of model B, ru: Точность (precision) модели B}
  recall_b:
    value: recall(b)
    prompt: {en: Recall of model B, ru: Полнота (recall) модели B}
  for_the_bank:
    prompt:
      en: An unpaid loan costs ten times as much as a good customer turned away. Which model should the bank use?
      ru: Невозвращённый кредит обходится в десять раз дороже, чем отказ хорошему клиенту. Какую модель выбрать банку?
    options:
      - text: {en: Model A, ru: Модель A}
      - text: {en: Model B, ru: Модель B}
        right: true
    explain:
      en: >-
        An unpaid loan is a false positive, so precision matters more. Model A loses 10 · 20 + 20 = 220
        units and model B 10 · 2 + 52 = 72, although its accuracy is lower.
      ru: >-
        Невозвращённый кредит — это FP, поэтому важнее точность (precision). Модель A теряет
        10 · 20 + 20 = 220 единиц, а модель B — 10 · 2 + 52 = 72, хотя верных ответов у неё меньше.
  for_a_virus:
    prompt:
      en: In screening for a virus (a carrier is positive) the worst error is to send a carrier home. Which metric tracks that error?
      ru: При скрининге на вирус (положительный класс — носители) хуже всего отпустить носителя домой. Какая метрика следит за этой ошибкой?
    options:
      - text: {en: Precision, ru: Точность (precision)}
      - text: {en: Recall, ru: Полнота (recall)}
        right: true
      - text: {en: Specificity, ru: Специфичность}
    explain:
      en: A missed carrier is a false negative, and of these three only recall has FN in its formula.
      ru: Пропущенный носитель — это FN, а из этих трёх метрик FN входит только в полноту (recall).
