title:
  en: The basics of classification metrics
  ru: Основы метрик классификации
exercises:
  - table_from_story
  - majority_baseline
  - dearer_error
  - f_measures
  - test_set
  - auc_by_pairs
  - roc_walk
  - pr_area
  - rare_positives
