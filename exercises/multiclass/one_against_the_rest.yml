title: {en: One class against the rest, ru: Один класс против остальных}
topic: several classes
level: basic
given:
  photos:
    classes:
      names:
        - {en: cat, ru: кошка}
        - {en: dog, ru: собака}
        - {en: fox, ru: лиса}
      right: 15..45
      wrong: 1..12
  chosen: 1..3
  table: one_vs_rest(photos, chosen)
text:
  en: |
    A garden camera names the animal in each photo. << photos >>

    Take "<< class_name(photos, chosen) >>" as the positive class, and the other two together as the negative one.
  ru: |
    Садовая камера определяет, какое животное попало в кадр. << photos >>

    Считайте класс «<< class_name(photos, chosen) >>» положительным, а два других вместе — отрицательным.
ask:
  tn:
    value: tn(table)
    prompt: {en: True negatives (TN), ru: Истинно отрицательные (TN)}
    traps: [only_the_diagonal]
    mistakes:
      only_the_diagonal:
        value: round(overall_accuracy(photos) * total(table), 0) - tp(table)
        hint:
          en: Mixing up the two other animals with each other is no error for this class. Such photos are true negatives too.
          ru: Если перепутаны два других животных, для этого класса ошибки нет. Такие снимки тоже входят в TN.
    explain:
      en: These are all four cells outside the row and the column of the class.
      ru: Это все четыре ячейки вне строки и столбца выбранного класса.
  precision:
    value: precision(table)
    prompt: {en: Precision, ru: Точность (precision)}
    traps: [recall_for_precision]
  recall:
    value: recall(table)
    prompt: {en: Recall, ru: Полнота (recall)}
