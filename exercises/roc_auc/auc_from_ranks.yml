title: {en: ROC-AUC from ranks, ru: ROC-AUC через ранги}
topic: ROC-AUC
level: advanced
given:
  model:
    scores: {positives: 4..6, negatives: 4..7, ties: 1..2, auc: 0.6..0.92}
text:
  en: |
    A model scored drug candidates. Class 1 marks those that proved active in the lab. << model >>

    Comparing every pair is slow. Find ROC-AUC from the ranks instead, as the Mann–Whitney test does.
  ru: |
    Модель оценила молекулы — кандидаты в лекарства; класс 1 — те, что в опыте оказались активными. << model >>

    Перебирать все пары долго. Найдите ROC-AUC через ранги, как в критерии Манна — Уитни.
ask:
  rank_sum:
    value: rank_sum(model)
    places: 1
    traps: [ranks_descending, wrong_positive_class]
  auc:
    value: roc_auc(model)
    traps: [least_sum_kept, one_minus_auc]
    mistakes:
      least_sum_kept:
        value: rank_sum / pairs(model)
        hint:
          en: A positive's rank also counts the positives up to itself. Take those away first.
          ru: Ранг положительного объекта учитывает и его самого, и положительные объекты ниже него. Сначала вычтите их.
    explain:
      en: >-
        With $m$ positives, $n$ negatives and rank sum $W$, the same value is $(W - m(m + 1)/2)/(mn)$. Here
        $m = << positives_in(model) >>$, $n = << negatives_in(model) >>$ and $W = << rank_sum >>$.
      ru: >-
        То же значение даёт формула $(W - m(m + 1)/2)/(mn)$, где $m$ и $n$ — размеры классов 1 и 0, а $W$ — сумма рангов.
        Здесь $m = << positives_in(model) >>$, $n = << negatives_in(model) >>$, $W = << rank_sum >>$.
