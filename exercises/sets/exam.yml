title:
  en: Exam on classification metrics
  ru: Экзамен по метрикам классификации
# Ten problems of 12 points, for about 90 minutes. Where there is a `pick`, neighbours may get different problems.
exercises:
  - {use: table_from_metrics, points: 12}
  - {use: name_the_metric, points: 12}
  - {use: f_measures, points: 12}
  - {pick: 1, of: [new_prevalence, more_negatives], points: 12}
  - {pick: 1, of: [cohens_kappa, matthews], points: 12}
  - {use: roc_with_ties, points: 12}
  - {pick: 1, of: [auc_of_labels, auc_from_grades], points: 12}
  - {use: average_precision, points: 12}
  - {pick: 1, of: [cheapest_threshold, precision_floor], points: 12}
  - {use: macro_and_micro, points: 12}
