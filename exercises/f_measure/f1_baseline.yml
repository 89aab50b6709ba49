title: {en: An F1 with no model at all, ru: F1-мера безо всякой модели}
topic: F-measure
level: intermediate
given:
  students: {one_of: [100, 200, 250, 400]}
  passed: 0.3 * students..0.8 * students step 5
  sign: {one_of: [-1, 1]}
  gap: 0.03..0.10
  everyone: table(passed, students - passed, 0, 0)
  claimed: round(f1(everyone) + sign * gap, 2)
text:
  en: |
    Of << students >> learner drivers, << passed >> passed the test at the first try (the positive class).
    A start-up boasts that its model predicts this with F1 = << claimed >>. Compare it with a rule that
    predicts a pass for everybody.
  ru: |
    Из << students >> учеников автошколы экзамен с первого раза сдали << passed >> (положительный класс).
    Стартап хвалится, что его модель предсказывает это с F1 = << claimed >>. Сравните её с правилом,
    которое предсказывает успех каждому.
ask:
  f1:
    value: f1(everyone)
    prompt: {en: F1 of the rule, ru: F1-мера этого правила}
    points: 2
    traps: [factor_two_lost]
    explain:
      en: The rule misses nobody, so its recall is 1, and its precision is the share of positives.
      ru: Правило никого не пропускает, поэтому полнота (recall) равна 1, а точность (precision) — доле положительного класса.
  higher:
    prompt: {en: "Which has the higher F1?", ru: "У кого F1-мера выше?"}
    options:
      - text: {en: The model, ru: У модели}
        right: claimed > f1
      - text: {en: The rule, ru: У правила}
        right: claimed < f1
    explain:
      en: F1 ignores true negatives, so where positives are common it is high even for a rule that knows nothing.
      ru: F1-мера не учитывает TN, поэтому при частом положительном классе она высока даже у правила, которое ничего не знает.
