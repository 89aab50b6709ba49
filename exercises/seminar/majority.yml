title: {en: When accuracy misleads, ru: Когда доля верных ответов (accuracy) обманывает}
topic: accuracy
level: basic
given:
  survey: table(0, 0, 80, 120)
  advert: table(0, 0, 50, 9950)
text:
  en: |
    Of 200 customers who were offered a subscription, 120 said no and 80 said yes.

    Of 10 000 people who saw an advert, 50 clicked on it. A click is the positive class.
    A model that predicts clicks is right about 99% of these people.
  ru: |
    Из 200 клиентов, которым предложили подписку, 120 отказались, а 80 согласились.

    Из 10 000 человек, увидевших рекламу, 50 кликнули по ней. Положительный класс — клик.
    Модель, предсказывающая клики, верно отвечает для 99% этих людей.
ask:
  always_no:
    value: accuracy(survey)
    prompt:
      en: Accuracy of predicting "no" for every customer
      ru: Доля верных ответов (accuracy), если каждому клиенту предсказывать отказ
  never_clicks:
    value: accuracy(advert)
    places: 3
    prompt:
      en: Accuracy of predicting that nobody clicks
      ru: Доля верных ответов (accuracy), если предсказывать, что не кликнет никто
  clicks_found:
    value: recall(advert)
    prompt:
      en: Recall of predicting that nobody clicks
      ru: Полнота (recall), если предсказывать, что не кликнет никто
  verdict:
    prompt:
      en: What does the click model's 99% show?
      ru: О чём говорят 99% у модели кликов?
    options:
      - text:
          en: It makes more errors than a constant answer does
          ru: Она ошибается чаще, чем постоянный ответ
        right: true
      - text:
          en: It finds nearly all the people who click
          ru: Она находит почти всех, кто кликнет
      - text:
          en: Nearly all the clicks that it predicts do happen
          ru: Почти все предсказанные ею клики происходят
      - text:
          en: Its errors cost the advertiser next to nothing
          ru: Её ошибки почти ничего не стоят рекламодателю
    explain:
      en: >-
        The model makes 100 errors, and "nobody clicks" only 50. Accuracy means something only beside
        that baseline, and it tells neither which kind the errors are nor what they cost.
      ru: >-
        У модели 100 ошибок, а у ответа «не кликнет никто» — только 50. Долю верных ответов (accuracy)
        нужно сравнивать с таким ответом; ни о виде ошибок, ни об их цене она ничего не говорит.
