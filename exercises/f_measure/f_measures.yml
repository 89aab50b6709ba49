title: {en: F1 and F-beta, ru: F1 и F-мера с весом}
topic: F-measure
level: basic
given:
  few: 2..12
  many: 20..60
  cautious: {one_of: [true, false]}
  hits: 15..60
  passed: 100..300
  model: table(hits, if(cautious, few, many), if(cautious, many, few), passed)
  beta: {one_of: [0.5, 2]}
text:
  en: A forum's model flags abusive comments (the positive class). << model >>
  ru: Модель на форуме отмечает оскорбительные комментарии (положительный класс). << model >>
ask:
  precision: precision(model)
  recall: recall(model)
  f1:
    value: f1(model)
    traps: [arithmetic_mean, factor_two_lost]
  f_beta:
    value: f_beta(model, beta)
    traps: [beta_not_squared, beta_inverted]
  favours:
    prompt:
      en: Which has more weight when β = << beta >>?
      ru: Что весит больше при β = << beta >>?
    options:
      - text: {en: Precision, ru: Точность (precision)}
        right: beta < 1
      - text: {en: Recall, ru: Полнота (recall)}
        right: beta > 1
    explain:
      en: A β above 1 pulls F-beta from F1 toward recall, and a β below 1 toward precision.
      ru: При β > 1 F-мера смещается от F1 к полноте (recall), а при β < 1 — к точности (precision).
