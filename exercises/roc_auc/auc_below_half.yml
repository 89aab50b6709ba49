title: {en: "Worse than a coin?", ru: "Хуже монетки?"}
topic: ROC-AUC
level: intermediate
given:
  model:
    scores: {positives: 3..5, negatives: 4..7, auc: 0.12..0.35}
  sign: {one_of: [-1, 1]}
  gap: 0.03..0.10
  rival: round(1 - roc_auc(model) + sign * gap, 2)
text:
  en: |
    A trainee's model scores subscribers. Class 1 marks those who renewed. << model >>

    On the same subscribers the team's old model has a ROC-AUC of << rival >>.
  ru: |
    Модель стажёра оценивает подписчиков; класс 1 — те, кто продлил подписку. << model >>

    У старой модели ROC-AUC на тех же подписчиках равен << rival >>.
ask:
  auc:
    value: roc_auc(model)
    prompt: {en: ROC-AUC of the trainee's model, ru: ROC-AUC модели стажёра}
    traps: [one_minus_auc]
  repaired:
    value: 1 - auc
    prompt:
      en: Its ROC-AUC after every score s is replaced by 1 − s
      ru: Её ROC-AUC после замены каждой оценки s на 1 − s
    mistakes:
      unchanged:
        value: auc
        hint:
          en: Only an increasing function keeps the order of the scores. What does 1 − s do to it?
          ru: Порядок оценок сохраняет только возрастающая функция. Что делает с ним замена на 1 − s?
    explain:
      en: The order is reversed, so every wrong pair becomes right, and every right pair wrong.
      ru: Порядок меняется на обратный, поэтому неверные пары становятся верными, и наоборот.
  better:
    prompt:
      en: If either model may be reversed, which can rank these subscribers better?
      ru: Какая модель ранжирует этих подписчиков лучше, если любую из них можно обратить?
    options:
      - text: {en: The trainee's, ru: Модель стажёра}
        right: repaired > rival
      - text: {en: The old one, ru: Старая модель}
        right: repaired < rival
    explain:
      en: A useless ranking has a ROC-AUC of 1/2. What counts is the distance from 1/2, in either direction.
      ru: У бесполезного ранжирования ROC-AUC равен 1/2. Важно расстояние от 1/2, в какую бы то ни было сторону.
