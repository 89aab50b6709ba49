title: {en: The top of the list, ru: Верх списка}
topic: precision and recall
level: basic
given:
  films:
    scores: {positives: 4..8, negatives: 6..8, auc: 0.55..0.85}
  k: 4..8
text:
  en: |
    A streaming service scored << size(films) >> films for one viewer, and shows the best << k >> on its front page.
    Class 1 marks the films that the viewer would like. << films >>
  ru: |
    Онлайн-кинотеатр оценил для зрителя << size(films) | фильм, фильма, фильмов >> и показывает << k >> лучших на главной
    странице. Класс 1 — фильмы, которые зрителю понравились бы. << films >>
ask:
  precision:
    value: precision_at_k(films, k)
    prompt:
      en: Precision@<< k >>
      ru: Точность (precision) на первых << k >> фильмах
    traps: [recall_for_precision, unsorted_scores]
  recall:
    value: recall_at_k(films, k)
    prompt:
      en: Recall@<< k >>
      ru: Полнота (recall) на первых << k >> фильмах
    explain:
      en: Both count the liked films on the front page. Precision divides by k, and recall by all the liked films.
      ru: В числителе обеих метрик — удачные фильмы на главной. Точность (precision) делит их число на k, полнота (recall) — на число всех удачных.
