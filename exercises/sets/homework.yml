title:
  en: Homework on classification metrics
  ru: Домашнее задание по метрикам классификации
exercises:
  - table_at_threshold
  - other_class
  - majority_baseline
  - what_moves
  - choose_by_f_beta
  - moving_threshold
  - new_prevalence
  - roc_with_ties
  - gini
  - pr_area
  - cheapest_threshold
  - brier_score
  - macro_and_micro
