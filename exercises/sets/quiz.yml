title:
  en: "Quiz: 20 minutes on paper"
  ru: "Контрольная на 20 минут"
exercises:
  - table_from_story
  - f_measures
  - auc_by_pairs
  - roc_walk
