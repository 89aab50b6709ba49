title: {en: Averaging F1 over classes, ru: Усреднение F1-меры по классам}
topic: several classes
level: advanced
given:
  fields:
    classes:
      names:
        - {en: wheat, ru: пшеница}
        - {en: maize, ru: кукуруза}
        - {en: flax, ru: лён}
      right: [26..66, 6..20, 2..9]
      wrong: [7..18, 0..3, 0..2]
text:
  en: A model names the crop in each field from satellite images. << fields >>
  ru: Модель по спутниковым снимкам определяет, что растёт на каждом поле. << fields >>
ask:
  flax:
    value: f1(one_vs_rest(fields, 3))
    prompt: {en: F1 of flax against the rest, ru: F1-мера класса «лён» против остальных}
    explain:
      en: >-
        Take each crop in turn as positive. Its TP are its own fields named rightly, FP are other fields taken
        for it, FN are its own taken for another crop, and n is the number of its own. Flax is the third row.
      ru: >-
        Каждую культуру по очереди считаем положительным классом. Для неё TP — её верно распознанные поля, FP
        — чужие поля, принятые за неё, FN — её поля, принятые за другую культуру, n — число всех её полей. Лён
        — в третьей строке.
  macro:
    value: macro_f1(fields)
    traps: [micro_for_macro, weighted_for_macro]
    explain:
      en: >-
        Find F1 for wheat (1) and maize (2) in the same way, and then average the three. The F1 of the mean
        precision and recall would be another number.
      ru: >-
        Так же найдём F1-меру для пшеницы (1) и кукурузы (2), а затем усредним все три. F1-мера от средних
        точности (precision) и полноты (recall) — это другое число.
  weighted:
    value: weighted_f1(fields)
    traps: [macro_for_weighted, micro_for_weighted]
    explain:
      en: The weights are the numbers of fields that really grow each crop, so wheat counts the most.
      ru: Веса — это числа полей, на которых каждая культура растёт на самом деле, поэтому больше всех весит пшеница.
