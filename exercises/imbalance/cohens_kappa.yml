title: {en: Agreement beyond chance, ru: Согласие сверх случайного}
topic: imbalance
level: advanced
given:
  by_editor: 15..45
  by_model: 10..40 step 10
  by_both: ceil(min(by_editor, by_model) / 2)..min(by_editor, by_model) - 1
  labels: table(by_both, by_model - by_both, by_editor - by_both, 100 - by_model - by_editor + by_both)
text:
  en: |
    An editor and a model each read the same 100 headlines. The editor marked << by_editor >> as clickbait,
    and the model marked << by_model >>. They both marked << by_both >>.
  ru: |
    Редактор и модель прочитали одни и те же 100 заголовков. Редактор счёл кликбейтом << by_editor >> из них,
    модель — << by_model >>. Заголовков, отмеченных и редактором, и моделью, — << by_both >>.
ask:
  observed:
    value: accuracy(labels)
    prompt:
      en: Share of the headlines on which they agree
      ru: Доля заголовков, по которым их мнения совпали
    mistakes:
      only_the_marked:
        value: by_both / 100
        hint:
          en: They also agree on the headlines that neither of them marked.
          ru: Мнения совпали и по тем заголовкам, которые не отметил никто.
    explain:
      en: Take the editor as the truth. They agree on << by_both >> marked headlines and << tn(labels) >> unmarked ones.
      ru: Примем мнение редактора за истину. Совпадений среди отмеченных — << by_both >>, среди неотмеченных — << tn(labels) >>.
  by_chance:
    value: chance_agreement(labels)
    prompt:
      en: Share of agreement expected if each marked as many headlines as before, but at random and independently
      ru: Ожидаемая доля совпадений, если бы каждый отметил столько же заголовков, но случайно и независимо
  kappa:
    value: kappa(labels)
    traps: [plain_accuracy, chance_is_half]
