title: Ranking
given:
  scored: {scores: {labels: [1, 0, 0, 1, 0], values: [0.7, 0.2, 0.3, 0.25, 0.1]}}
text: A model gave these scores. << scored | line >>
ask:
  roc: {value: roc_curve(scored), points: 2}
  pr: pr_curve(scored)
  threshold: best_threshold(scored, 1, 1)
