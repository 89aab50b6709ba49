title: {en: A good ROC-AUC and a poor search, ru: Хороший ROC-AUC и плохой поиск}
topic: imbalance
level: intermediate
given:
  results: table(100, 5000, 0, 95000)
text:
  en: |
    A search engine ranks 100 relevant documents (the positives) and 100 000 irrelevant ones, with no
    ties. First come 5000 irrelevant documents, then all the relevant ones, then the rest.
    The user reads down to the last relevant document.
  ru: |
    Поисковик ранжирует 100 нужных документов (положительный класс) и 100 000 ненужных; равных оценок нет.
    Сначала идут 5000 ненужных документов, затем все нужные, затем остальные.
    Пользователь читает выдачу до последнего нужного документа.
ask:
  auc:
    value: 100 * 95000 / (100 * 100000)
    prompt: ROC-AUC
    explain:
      en: Each relevant document stands above 95 000 of the 100 000 irrelevant ones.
      ru: Каждый нужный документ стоит выше 95 000 ненужных из 100 000.
  precision:
    value: precision(results)
    prompt:
      en: Precision of the part that the user reads
      ru: Точность (precision) прочитанной части выдачи
    explain:
      en: The 5000 false positives are few beside all the negatives, but many beside the 100 positives.
      ru: 5000 ложных срабатываний — мало по сравнению со всеми ненужными документами, но много по сравнению с сотней нужных.
