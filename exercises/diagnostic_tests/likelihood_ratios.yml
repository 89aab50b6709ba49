title: {en: Likelihood ratios, ru: Отношения правдоподобия}
topic: diagnostic tests
level: advanced
given:
  found: 60..90 step 2
  alarms: {one_of: [10, 16, 20, 40, 50]}
  study: table(found, alarms, 100 - found, 200 - alarms)
  prior: {one_of: [0.1, 0.2, 0.25, 0.4]}
  odds_before: prior / (1 - prior)
  odds_after: odds_before * lr_positive(study)
text:
  en: |
    A study compared an ultrasound test for appendicitis (the positive class) with the final diagnosis.
    << study >>

    Before the test, a doctor puts a new patient's chance of appendicitis at << prior | percent >>.
  ru: |
    В исследовании результаты УЗИ при подозрении на аппендицит (положительный класс) сверили с окончательным диагнозом.
    << study >>

    До УЗИ врач оценивает вероятность аппендицита у нового пациента в << prior | percent >>.
ask:
  lr_positive:
    value: lr_positive(study)
    traps: [ratio_inverted, counts_for_rates, complement_forgotten]
  lr_negative:
    value: lr_negative(study)
    traps: [ratio_inverted, counts_for_rates]
  after_positive:
    value: precision_at_prevalence(study, prior)
    prompt:
      en: Probability that this patient has appendicitis if the test is positive
      ru: Вероятность аппендицита у этого пациента, если результат УЗИ положительный
    traps: [prevalence_ignored, odds_for_probability]
    explain:
      en: >-
        Or use odds. Before the test they are << odds_before | fraction >>. Multiplied by LR+ they become
        << odds_after | fraction >>, and the probability is odds/(1 + odds).
      ru: >-
        Можно считать и через шансы. До УЗИ они равны << odds_before | fraction >>, после умножения на LR+ —
        << odds_after | fraction >>, а вероятность равна шансы/(1 + шансы).
