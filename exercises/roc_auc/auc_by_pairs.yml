title: {en: ROC-AUC by counting pairs, ru: ROC-AUC через подсчёт пар}
topic: ROC-AUC
level: basic
given:
  model:
    scores: {positives: 3..5, negatives: 3..7, auc: 0.55..0.95}
text:
  en: A shop's model scored how likely each visitor was to buy. Class 1 marks those who bought. << model >>
  ru: Модель магазина оценила, насколько каждый посетитель склонен к покупке. Класс 1 — купившие. << model >>
ask:
  compared:
    value: pairs(model)
    prompt: {en: "How many pairs of visitors does ROC-AUC compare?", ru: "Сколько пар посетителей сравнивают при подсчёте ROC-AUC?"}
    traps: [same_class_pairs]
  in_order:
    value: ordered_pairs(model)
    prompt: {en: "How many of them are in the right order?", ru: "Сколько из них упорядочены верно?"}
  auc:
    value: roc_auc(model)
    traps: [one_minus_auc, same_class_pairs]
