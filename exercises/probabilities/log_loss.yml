title: {en: Log loss, ru: Логарифмическая функция потерь (log loss)}
topic: probabilities
level: intermediate
given:
  model:
    scores: {positives: 2..3, negatives: 2..3, grid: 0.1, auc: 0.5..1.0}
  nines: 2..4
  overconfident: 1 - 0.1^nines
  loss_at_a_tenth: -ln(0.1)
  extra_loss: nines * loss_at_a_tenth
text:
  en: |
    A model gave the probability that the home team would win each of << size(model) >> matches. Class 1 is a home win.
    << model >>

    For $p$ = 0.1, 0.2, …, 0.9, the values of $-\ln p$ are 2.303, 1.609, 1.204, 0.916, 0.693, 0.511, 0.357, 0.223 and 0.105.
  ru: |
    Модель назвала вероятность победы хозяев в каждом из << size(model) >> матчей. Класс 1 — победа хозяев.
    << model >>

    При $p$ = 0,1; 0,2; …; 0,9 значения $-\ln p$ равны 2,303; 1,609; 1,204; 0,916; 0,693; 0,511; 0,357; 0,223 и 0,105.
ask:
  loss:
    value: log_loss(model)
    traps: [sum_not_mean, log_base_ten, log_base_two, same_term_for_both_classes]
    explain:
      en: Each match costs −ln of the probability given to what really happened, which is p for class 1 and 1 − p for class 0.
      ru: Потеря на матче — это −ln вероятности того исхода, который случился, то есть p для класса 1 и 1 − p для класса 0.
  with_a_blunder:
    value: (size(model) * loss + extra_loss) / (size(model) + 1)
    prompt:
      en: Log loss after one more match, in which the model gave << overconfident >> and the home team lost
      ru: Log loss с учётом ещё одного матча, в котором модель назвала вероятность << overconfident >>, а хозяева проиграли
    mistakes:
      old_count:
        value: loss + extra_loss / size(model)
        hint:
          en: The mean is now over one more match.
          ru: Теперь среднее берётся по большему числу матчей.
    explain:
      en: The new match costs −ln << 1 - overconfident >>, a multiple of −ln 0.1. One confident error can outweigh all the rest.
      ru: Потеря на новом матче равна −ln << 1 - overconfident >> и кратна −ln 0,1. Одна уверенная ошибка может перевесить все остальные.
