title: {en: The Brier score, ru: Оценка Брайера}
topic: probabilities
level: intermediate
given:
  forecast:
    scores: {positives: 1..4, negatives: 2..4, grid: 0.1}
  share: positives_in(forecast) / size(forecast)
require:
  - whole(1000 * share)
  - roc_auc(forecast) >= 0.5
  - abs(brier(forecast) - share * (1 - share)) >= 0.01
text:
  en: |
    A forecaster gave the probability of frost for << size(forecast) >> nights. Class 1 marks the frosty ones. << forecast >>

    A lazy rival gives every night the same probability: the share of frosty nights in this table.
  ru: |
    Синоптик назвал вероятность заморозков для << size(forecast) >> ночей. Класс 1 — ночи с заморозками. << forecast >>

    Его ленивый коллега каждую ночь называет одну и ту же вероятность — долю ночей с заморозками в этой таблице.
ask:
  forecaster:
    value: brier(forecast)
    prompt: {en: Brier score of the forecaster, ru: Оценка Брайера у синоптика}
    places: 3
    points: 2
    traps: [error_not_squared, sum_not_mean]
  better:
    prompt: {en: "Whose Brier score is better?", ru: "У кого оценка Брайера лучше?"}
    options:
      - text: {en: The forecaster's, ru: У синоптика}
        right: forecaster < share * (1 - share)
      - text: {en: The lazy rival's, ru: У ленивого коллеги}
        right: forecaster > share * (1 - share)
    explain:
      en: Lower is better. Always giving the share $q = << share >>$ scores $q(1 - q) = << share * (1 - share) >>$.
      ru: Чем меньше, тем лучше. Постоянный прогноз $q = << share >>$ получает $q(1 - q) = << share * (1 - share) >>$.
