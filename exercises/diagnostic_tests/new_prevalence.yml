title: {en: From the clinic to screening, ru: Из клиники — в массовый скрининг}
topic: diagnostic tests
level: intermediate
given:
  found: 70..95 step 5
  alarms: 2..12
  clinic: table(found, alarms, 100 - found, 100 - alarms)
  share: {one_of: [0.01, 0.02, 0.04, 0.05, 0.1]}
  screened: 10000
text:
  en: |
    A test for diabetes (the positive class) was tried in a clinic, where half the patients had it. << clinic >>

    It will now screen << screened >> people, of whom << share | percent >> have diabetes. Its sensitivity and
    specificity stay the same.
  ru: |
    Тест на диабет (положительный класс) испытали в клинике, где больна была половина пациентов. << clinic >>

    Теперь им обследуют << screened >> человек, из которых диабетом больны << share | percent >>. Чувствительность
    и специфичность теста остаются прежними.
ask:
  false_alarms:
    value: screened * (1 - share) * fpr(clinic)
    kind: count
    prompt:
      en: Expected number of false positives in the screening
      ru: Ожидаемое число ложноположительных результатов при скрининге
    traps: [share_of_everybody]
    mistakes:
      share_of_everybody:
        value: screened * fpr(clinic)
        hint:
          en: Only a healthy person can be a false positive.
          ru: Ложноположительный результат может быть только у здорового человека.
  ppv:
    value: precision_at_prevalence(clinic, share)
    prompt:
      en: Probability that a person who tests positive in the screening has diabetes
      ru: Вероятность того, что человек с положительным результатом скрининга болен диабетом
    points: 2
    traps: [prevalence_ignored, recall_for_precision]
    explain:
      en: This is Bayes' rule. The rarer the disease, the larger the part of the positive results that come from the healthy.
      ru: Это формула Байеса. Чем реже болезнь, тем большая часть положительных результатов приходится на здоровых.
