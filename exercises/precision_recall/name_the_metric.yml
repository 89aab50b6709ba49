title: {en: "Which metric answers the question?", ru: "Какая метрика отвечает на вопрос?"}
topic: precision and recall
level: basic
given:
  query:
    one_of:
      - metric: precision
        words:
          en: When we warn that a parcel will be late, how often are we right?
          ru: Когда мы предупреждаем, что посылка опоздает, как часто мы правы?
      - metric: recall
        words:
          en: What share of the late parcels do we warn about?
          ru: О какой доле опоздавших посылок мы предупреждаем?
      - metric: fpr
        words:
          en: What share of the punctual parcels get a needless warning?
          ru: По какой доле посылок, пришедших вовремя, мы зря шлём предупреждение?
      - metric: npv
        words:
          en: When we give no warning, how often does the parcel come on time?
          ru: Когда мы ни о чём не предупреждаем, как часто посылка приходит вовремя?
  model:
    confusion: {tp: 20..70, fp: 8..45, fn: 8..45, tn: 80..200}
text:
  en: |
    A courier firm warns a customer when its model expects a parcel to be late (the positive class).
    << model >>

    The director asks: "<< query.words >>"
  ru: |
    Служба доставки предупреждает клиента, если по прогнозу модели посылка опоздает (положительный класс).
    << model >>

    Директор спрашивает: «<< query.words >>»
ask:
  metric:
    prompt: {en: "Which metric is the director asking for?", ru: "О какой метрике спрашивает директор?"}
    options:
      - text: {en: Precision, ru: Точность (precision)}
        right: query.metric == "precision"
      - text: {en: Recall, ru: Полнота (recall)}
        right: query.metric == "recall"
      - text: {en: False positive rate (FPR), ru: Доля ложных срабатываний (FPR)}
        right: query.metric == "fpr"
      - text: {en: Negative predictive value (NPV), ru: Прогностическая ценность отрицательного результата (NPV)}
        right: query.metric == "npv"
    explain:
      en: >-
        Find the group that the question starts from. Precision is a share of the warnings, recall of the
        late parcels, FPR of the punctual parcels, and NPV of the parcels with no warning.
      ru: >-
        Определите, от какой группы берётся доля. Для точности (precision) это предупреждения, для полноты (recall) —
        опоздавшие посылки, для FPR — пришедшие вовремя, для NPV — посылки без предупреждения.
  share:
    value: >-
      if(query.metric == "precision", precision(model),
      if(query.metric == "recall", recall(model),
      if(query.metric == "fpr", fpr(model), npv(model))))
    prompt: {en: "The answer to the director's question, as a share", ru: Ответ на вопрос директора в виде доли}
