title: {en: ROC-AUC with rare positives, ru: ROC-AUC при редком классе}
topic: imbalance
level: intermediate
given:
  frauds: 20..90 step 10
  honest: {one_of: [5000, 10000, 20000]}
  above: 0.02 * honest..0.15 * honest step 100
  checked: table(frauds, above, 0, honest - above)
text:
  en: |
    A model ranks << frauds >> fraudulent payments (the positives) and << honest >> honest ones by risk, with
    no ties. First come << above >> honest payments, then all the fraudulent ones, then the rest.
    The bank blocks everything from the top of the list down to the last fraudulent payment.
  ru: |
    Модель ранжирует по риску << frauds >> мошеннических платежей (положительный класс) и << honest >> честных;
    равных оценок нет. Сначала идут << above >> честных платежей, затем все мошеннические, затем остальные.
    Банк блокирует всё от начала списка до последнего мошеннического платежа включительно.
ask:
  auc:
    value: (honest - above) / honest
    prompt: ROC-AUC
    mistakes:
      one_minus_auc:
        value: above / honest
        hint:
          en: This is the share of pairs in the wrong order.
          ru: Это доля пар, упорядоченных неверно.
    explain:
      en: Every fraudulent payment stands above the same << honest - above >> honest ones, out of << honest >>.
      ru: Каждый мошеннический платёж стоит выше одних и тех же << honest - above >> честных из << honest >>.
  fpr:
    value: fpr(checked)
    traps: [one_minus_precision]
  precision:
    value: precision(checked)
    explain:
      en: The false positives are few beside all the honest payments, so ROC-AUC is high, but they far outnumber the frauds.
      ru: Ложных срабатываний мало по сравнению со всеми честными платежами, поэтому ROC-AUC высок, но их больше, чем мошеннических.
