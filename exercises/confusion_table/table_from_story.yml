title: {en: From a story to the table, ru: От условия к матрице ошибок}
topic: confusion table
level: basic
given:
  mail:
    confusion: {total: 200..500 step 50, tp: 30..90, fp: 3..20, fn: 4..25}
  spam: positives(mail)
  blocked: predicted_positives(mail)
  mistaken: fp(mail)
  emails: total(mail)
text:
  en: |
    A spam filter checked << emails >> emails, of which << spam >> were spam. It blocked << blocked >> emails,
    and the owner later found << mistaken >> legitimate emails among them. Spam is the positive class.
  ru: |
    Спам-фильтр проверил << emails | письмо, письма, писем >>, из них << spam >> — спам. Он заблокировал
    << blocked | письмо, письма, писем >>, и позже владелец нашёл среди них
    << mistaken | обычное письмо, обычных письма, обычных писем >>. Положительный класс — спам.
ask:
  tp:
    value: tp(mail)
    explain:
      en: "Blocked spam: << blocked >> − << mistaken >>."
      ru: "Заблокированный спам: << blocked >> − << mistaken >>."
  fp:
    value: fp(mail)
    traps: [fp_fn_swapped]
    explain:
      en: These are the legitimate emails that were blocked.
      ru: Это заблокированные обычные письма.
  fn:
    value: fn(mail)
    traps: [fp_fn_swapped]
    explain:
      en: "Spam that got through: << spam >> − << tp >>."
      ru: "Пропущенный спам: << spam >> − << tp >>."
  tn:
    value: tn(mail)
    traps: [wrong_positive_class]
    explain:
      en: "Legitimate emails that got through: << emails >> − << spam >> − << fp >>."
      ru: "Доставленные обычные письма: << emails >> − << spam >> − << fp >>."
