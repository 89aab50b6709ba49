title:
  en: Seminar on classification metrics
  ru: Семинар по метрикам классификации
exercises:
  - spam
  - majority
  - loans
  - f_scores
  - interns
  - pairs
  - roc
  - pr
  - fraud
  - search
