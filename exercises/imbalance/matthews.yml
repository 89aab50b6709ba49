title: {en: The Matthews correlation, ru: Коэффициент корреляции Мэтьюса}
topic: imbalance
level: advanced
given:
  # Out of 100, these totals leave a whole number under the root.
  rose: {one_of: [20, 36, 50, 64, 80]}
  tipped: {one_of: [20, 36, 50, 64, 80]}
  luck: 2..9
  sign: {one_of: [-1, 1]}
  hits: round(rose * tipped / 100, 0) + sign * luck
  blog: table(hits, tipped - hits, rose - hits, 100 - rose - tipped + hits)
require:
  - luck < min(rose, 100 - rose) * min(tipped, 100 - tipped) / 100
text:
  en: A blogger predicted for 100 shares whether each would rise within a year (the positive class). << blog >>
  ru: Блогер предсказал для 100 акций, подорожает ли каждая за год (положительный класс — подорожавшие). << blog >>
ask:
  f1: {value: f1(blog), places: 3}
  mcc:
    value: mcc(blog)
    points: 2
    traps: [root_lost, sign_lost]
    mistakes:
      sign_lost:
        value: -mcc(blog)
        hint:
          en: Check the sign. The numerator is the product of the right cells minus the product of the wrong ones.
          ru: Проверьте знак. В числителе из произведения верных ячеек вычитают произведение ошибочных.
  verdict:
    prompt:
      en: How do these tips compare with the average result of tipping as many shares at random?
      ru: Каковы эти прогнозы по сравнению со средним результатом случайного выбора такого же числа акций?
    options:
      - text: {en: They are better, ru: Лучше}
        right: mcc > 0
      - text: {en: They are worse, ru: Хуже}
        right: mcc < 0
    explain:
      en: Random tips have an MCC of 0 on average, whatever the sizes of the classes. F1 has no such fixed baseline.
      ru: У случайных прогнозов MCC в среднем равен 0 при любых размерах классов. У F1-меры такой постоянной точки отсчёта нет.
