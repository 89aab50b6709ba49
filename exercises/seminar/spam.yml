title: {en: The four cells, ru: Четыре ячейки}
topic: confusion table
level: basic
given:
  mail: table(12, 3, 8, 77)
text:
  en: |
    A spam filter checked 100 emails, of which 20 were spam. It blocked 15 emails, and 12 of those
    were spam. Spam is the positive class.
  ru: |
    Спам-фильтр проверил 100 писем, из которых 20 были спамом. Он заблокировал 15 писем, и 12 из них
    оказались спамом. Положительный класс — спам.
ask:
  lost_letter:
    prompt:
      en: The filter blocked a letter from a friend. Which cell does it belong to?
      ru: Фильтр заблокировал письмо от друга. В какую ячейку оно попадает?
    options:
      - text: TP
      - text: FP
        right: true
      - text: FN
      - text: TN
    explain:
      en: The filter said "spam" (P, positive), and that was untrue (F, false).
      ru: Фильтр ответил «спам» (P, positive) и ошибся (F, false).
  tp:
    value: tp(mail)
    explain: {en: These are the blocked emails that were spam., ru: Это заблокированный спам.}
  fp:
    value: fp(mail)
    explain:
      en: "Blocked, but not spam: 15 − 12."
      ru: "Заблокированы, но не спам: 15 − 12."
  fn:
    value: fn(mail)
    explain:
      en: "Spam that got through: 20 − 12."
      ru: "Пропущенный спам: 20 − 12."
  tn:
    value: tn(mail)
    explain:
      en: "All the rest: 100 − 12 − 3 − 8."
      ru: "Все остальные письма: 100 − 12 − 3 − 8."
