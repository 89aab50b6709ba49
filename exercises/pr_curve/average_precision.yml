title: {en: Average precision, ru: Средняя точность (average precision)}
topic: PR curve
level: intermediate
given:
  results:
    scores: {positives: 3..4, negatives: 3..8, auc: 0.55..0.9, sorted: true}
text:
  en: A library's search engine scored the books for one query. Class 1 marks the relevant ones. << results >>
  ru: Поиск в библиотеке оценил книги по одному запросу. Класс 1 — подходящие книги. << results >>
ask:
  ap:
    value: average_precision(results)
    points: 2
    traps: [rule_pr_auc_from_origin]
    explain:
      en: Recall grows only at a relevant book, so this is the mean of the precisions at the relevant books.
      ru: Полнота растёт только на подходящих книгах, поэтому ответ — среднее значений точности (precision) на их позициях.
  baseline:
    value: positives_in(results) / size(results)
    prompt:
      en: Average precision of a useless engine that gives all these books the same score
      ru: Средняя точность (average precision) бесполезного поиска, который даёт всем этим книгам одну оценку
    traps: [baseline_is_half]
    mistakes:
      baseline_is_half:
        value: 0.5
        hint:
          en: A half is the baseline of ROC-AUC. What is the precision when every book is called relevant?
          ru: Половина — базовый уровень для ROC-AUC. Какова точность (precision), если назвать подходящими все книги?
    explain:
      en: There is one threshold, with recall 1. So the baseline of a PR area is the share of positives.
      ru: Порог всего один, и полнота при нём равна 1. Поэтому базовый уровень площади под PR-кривой — доля класса 1.
