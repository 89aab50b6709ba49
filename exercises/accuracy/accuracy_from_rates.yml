title: {en: Accuracy depends on the mix, ru: Доля верных ответов (accuracy) и состав выборки}
topic: accuracy
level: advanced
given:
  found: 0.55..0.95 step 0.05
  cleared: 0.60..0.95 step 0.05
  share: {one_of: [0.1, 0.2, 0.3, 0.4]}
  right_positives: found * share
  right_negatives: cleared * (1 - share)
require:
  - abs(found - cleared) >= 0.15
text:
  en: |
    A model correctly classifies << found | percent >> of forged signatures (the positive class) and
    << cleared | percent >> of genuine ones. These two rates are the same in every archive.
  ru: |
    Модель верно распознаёт << found | percent >> поддельных подписей (положительный класс) и
    << cleared | percent >> подлинных. Эти две доли одинаковы в любом архиве.
ask:
  accuracy:
    value: right_positives + right_negatives
    prompt:
      en: Accuracy in an archive where << share | percent >> of the signatures are forged
      ru: Доля верных ответов (accuracy) в архиве, где подделок << share | percent >>
    traps: [classes_not_weighted, weights_swapped]
    mistakes:
      classes_not_weighted:
        value: (found + cleared) / 2
        hint:
          en: A plain mean suits classes of equal size only. Weigh each rate by the share of its class.
          ru: Простое среднее годится только для равных классов. Умножьте каждую долю на долю её класса.
      weights_swapped:
        value: found * (1 - share) + cleared * share
        hint:
          en: Each rate goes with the share of its own class.
          ru: Каждую долю нужно умножать на долю её собственного класса.
    explain:
      en: Accuracy is the mean of recall and specificity, weighted by the shares of the classes.
      ru: Доля верных ответов (accuracy) — среднее полноты и специфичности с весами, равными долям классов.
  break_even:
    value: (1 - cleared) / (found + 1 - cleared)
    prompt:
      en: At what share of forgeries is the model exactly as accurate as always answering "genuine"?
      ru: При какой доле подделок модель даёт ровно столько же верных ответов, сколько постоянный ответ «подлинная»?
    explain:
      en: >-
        At a share $x$ the constant answer has accuracy $1 - x$, so solve
        $<< found >> x + << cleared >> (1 - x) = 1 - x$. Where forgeries are rarer, the constant answer wins.
      ru: >-
        При доле подделок $x$ постоянный ответ верен в доле случаев $1 - x$, поэтому решаем уравнение
        $<< found >> x + << cleared >> (1 - x) = 1 - x$. Если подделок меньше, выигрывает постоянный ответ.
