title: {en: Build a counterexample, ru: Постройте контрпример}
topic: confusion table
level: advanced
given:
  objects: 200..1000 step 50
  high: 0.90..0.97
  low: {one_of: [0.1, 0.2, 0.25]}
  p: 0.55..0.95 step 0.05
  r: 0.15..0.45 step 0.05
text:
  en: |
    A colleague believes that a model with one good metric has good metrics all round. Prove otherwise.
    Many tables will do; any one that meets the conditions is right.
  ru: |
    Коллега уверен: если у модели хороша одна метрика, то хороши и остальные. Опровергните это.
    Подходящих матриц ошибок много; верна любая, которая отвечает условиям.
ask:
  accurate:
    prompt:
      en: A table of << objects >> objects with accuracy at least << high >> and recall exactly << low >>
      ru: Матрица из << objects >> объектов, у которой доля верных ответов (accuracy) не меньше << high >>, а полнота (recall) равна ровно << low >>
    such_that:
      - total(answer) == objects
      - accuracy(answer) >= high
      - recall(answer) == low
    example: table(1, 0, 1 / low - 1, objects - 1 / low)
    explain:
      en: Take very few positives, one found out of << 1 / low >>, and let all the other objects be true negatives.
      ru: Возьмём совсем мало положительных объектов (найден один из << 1 / low >>), а все остальные отнесём к TN.
  precise:
    prompt:
      en: A table of any size with precision exactly << p >> and recall exactly << r >>
      ru: Матрица любого размера, у которой точность (precision) равна ровно << p >>, а полнота (recall) — ровно << r >>
    such_that:
      - precision(answer) == p
      - recall(answer) == r
    example: table(400 * p * r, 400 * r * (1 - p), 400 * p * (1 - r), 100)
    explain:
      en: Pick a TP for which TP/<< p >> and TP/<< r >> are whole. They are TP + FP and TP + FN. Any TN will do.
      ru: Подберём TP так, чтобы числа TP/<< p >> и TP/<< r >> были целыми — это TP + FP и TP + FN. TN может быть любым.
