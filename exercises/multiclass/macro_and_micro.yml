title: {en: Macro and micro averages, ru: Макро- и микроусреднение}
topic: several classes
level: intermediate
given:
  tickets:
    classes:
      names:
        - {en: delivery, ru: доставка}
        - {en: payment, ru: оплата}
        - {en: complaint, ru: жалоба}
      right: [40..90, 10..30, 2..8]
      wrong: 1..8
text:
  en: A model routes a shop's support tickets to three teams. << tickets >>
  ru: Модель распределяет обращения в поддержку магазина между тремя отделами. << tickets >>
ask:
  macro_precision:
    value: macro_precision(tickets)
    traps: [micro_for_macro, fp_fn_swapped]
  macro_recall:
    value: macro_recall(tickets)
    traps: [micro_for_macro]
    explain:
      en: Each class has the same weight, so errors in a small class count for more than they do in accuracy.
      ru: Все классы весят одинаково, поэтому ошибки в малом классе сказываются сильнее, чем в доле верных ответов (accuracy).
  micro_precision:
    value: micro_precision(tickets)
    traps: [macro_for_micro]
    explain:
      en: Every error is an FP of one class and an FN of another, so micro precision, micro recall and accuracy are equal.
      ru: Каждая ошибка — это FP одного класса и FN другого, поэтому микроусреднённые precision и recall совпадают с accuracy.
