title: {en: Rescaling the scores, ru: Преобразование оценок}
topic: ROC-AUC
level: advanced
given:
  model:
    scores: {positives: 4..6, negatives: 4..6, auc: 0.6..0.92}
  root: {one_of: [0.5, 0.6, 0.7]}
  change:
    one_of:
      - is_square: true
        words: {en: its square, ru: её квадратом}
      - is_square: false
        words: {en: its square root, ru: квадратным корнем из неё}
  threshold: if(change.is_square, root^2, root)
  old_score: if(change.is_square, root, root^2)
  other:
    one_of:
      - {formula: $10s - 3$, order: kept}
      - {formula: $\ln s$, order: kept}
      - {formula: $1/s$, order: reversed}
      - {formula: $(1 - s)^2$, order: reversed}
      - {formula: $s(1 - s)$, order: mixed}
      - {formula: $(2s - 1)^2$, order: mixed}
text:
  en: |
    A model scores adverts. Class 1 marks those that were clicked. << model >>

    After an update, the service replaces each of these scores by << change.words >>, and then applies
    the threshold << threshold >> to the new scores.
  ru: |
    Модель оценивает рекламные объявления; класс 1 — те, по которым кликнули. << model >>

    После обновления сервис заменяет каждую из этих оценок << change.words >> и уже к новым оценкам
    применяет порог << threshold >>.
ask:
  auc:
    value: roc_auc(model)
    prompt: {en: ROC-AUC of the new scores, ru: ROC-AUC новых оценок}
    traps: [one_minus_auc]
    explain:
      en: An increasing function keeps the order of every pair, so the old scores give the same ROC-AUC.
      ru: Возрастающая функция сохраняет порядок в каждой паре, поэтому ROC-AUC можно считать по старым оценкам.
  precision:
    value: precision(at_threshold(model, old_score))
    prompt: {en: Precision after the update, ru: Точность (precision) после обновления}
    traps: [scores_not_rescaled]
    mistakes:
      scores_not_rescaled:
        value: precision(at_threshold(model, threshold))
        hint:
          en: The threshold applies to the new scores. Which old score turns into it?
          ru: Порог применяют к новым оценкам. Какая старая оценка переходит в него?
    explain:
      en: A new score is ≥ << threshold >> exactly when the old one is ≥ << old_score >>.
      ru: Новая оценка ≥ << threshold >> ровно тогда, когда старая ≥ << old_score >>.
  in_general:
    prompt:
      en: Take any model with scores $0 < s < 1$. What happens to its ROC-AUC if each score becomes << other.formula >>?
      ru: Возьмём любую модель с оценками $0 < s < 1$. Что будет с её ROC-AUC, если заменить каждую оценку на << other.formula >>?
    options:
      - text: {en: It always stays the same, ru: Всегда останется прежним}
        right: other.order == "kept"
      - text: {en: It always becomes 1 − AUC, ru: Всегда станет равен 1 − AUC}
        right: other.order == "reversed"
      - text: {en: It depends on the model, ru: Зависит от модели}
        right: other.order == "mixed"
    explain:
      en: >-
        Look at the function between 0 and 1. If it increases, every pair keeps its order. If it decreases,
        every pair is reversed. If it turns, some pairs are reversed and some are not.
      ru: >-
        Посмотрите на функцию между 0 и 1. Возрастающая сохраняет порядок во всех парах, убывающая во всех
        меняет, а немонотонная меняет лишь в некоторых.
