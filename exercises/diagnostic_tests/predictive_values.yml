title: {en: What a test result means, ru: Что означает результат теста}
topic: diagnostic tests
level: basic
given:
  ill: 60..150 step 10
  well: 150..300 step 10
  found: 0.6 * ill..0.9 * ill step 1
  alarms: 8..50
  test: table(found, alarms, ill - found, well - alarms)
text:
  en: |
    A rapid flu test was tried on << ill >> patients who had flu and << well >> who did not. It was
    positive for << found >> of those with flu, and for << alarms >> of those without.
  ru: |
    Экспресс-тест на грипп проверили на << ill >> пациентах с гриппом и << well >> без него. Результат оказался
    положительным у << found >> из тех, кто болел гриппом, и у << alarms >> из остальных.
ask:
  ppv:
    value: precision(test)
    prompt:
      en: Positive predictive value (PPV)
      ru: Прогностическая ценность положительного результата (PPV)
    traps: [recall_for_precision]
    explain:
      en: PPV is another name for precision, the share of positive results that are right.
      ru: PPV — другое название точности (precision), то есть доли верных среди положительных результатов.
  npv:
    value: npv(test)
    traps: [fp_fn_swapped]
  ill_after_all:
    value: 1 - npv
    prompt:
      en: One of these patients tested negative. What is the probability that they have flu?
      ru: У одного из этих пациентов тест отрицательный. Какова вероятность, что у него грипп?
    traps: [miss_rate]
    mistakes:
      miss_rate:
        value: fnr(test)
        hint:
          en: This is the chance of a negative result given flu. The question is the other way round.
          ru: Это вероятность отрицательного результата при гриппе, а спрашивается об обратном.
