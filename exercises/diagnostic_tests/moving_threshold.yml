title: {en: Moving the threshold, ru: Сдвиг порога}
topic: diagnostic tests
level: intermediate
given:
  move:
    one_of:
      - {to: 0.75, sign: -1}
      - {to: 0.7, sign: -1}
      - {to: 0.3, sign: 1}
      - {to: 0.25, sign: 1}
  hits: 25..50
  alarms: 14..30
  misses: 14..24
  clears: 50..120
  ill_between: 4..13
  well_between: 2..13
  before: table(hits, alarms, misses, clears)
  after: >-
    table(hits + move.sign * ill_between, alarms + move.sign * well_between,
    misses - move.sign * ill_between, clears - move.sign * well_between)
require:
  - abs(precision(after) - precision(before)) >= 0.015
text:
  en: |
    A model reads heart traces, and reports an arrhythmia (the positive class) when its score is ≥ the
    threshold. At a threshold of 0.5 it gives this table. << before >>

    The clinic moves the threshold to << move.to >>. Strictly between the two thresholds lie the scores of
    << ill_between >> patients with an arrhythmia and << well_between >> without one. No score equals either threshold.
  ru: |
    Модель читает кардиограммы и сообщает об аритмии (положительный класс), если оценка ≥ порога.
    При пороге 0,5 матрица ошибок такова. << before >>

    Клиника сдвигает порог до << move.to >>. Между старым и новым порогами лежат оценки << ill_between >> пациентов
    с аритмией и << well_between >> — без неё. Оценок, равных какому-либо из порогов, нет.
ask:
  sensitivity:
    value: recall(after)
    prompt: {en: Sensitivity at the new threshold, ru: Чувствительность (sensitivity) при новом пороге}
    traps: [wrong_direction]
    mistakes:
      wrong_direction:
        value: (hits - move.sign * ill_between) / (hits + misses)
        hint: &direction
          en: The patients moved the wrong way. A higher threshold gives fewer positive predictions, and a lower one more.
          ru: Пациенты перенесены не в ту сторону. Чем выше порог, тем меньше положительных прогнозов, и наоборот.
    explain:
      en: >-
        Only the patients between the thresholds get a new prediction. Now TP = << tp(after) >>, FP = << fp(after) >>,
        FN = << fn(after) >> and TN = << tn(after) >>.
      ru: >-
        Прогноз меняется только у пациентов между порогами. Теперь TP = << tp(after) >>, FP = << fp(after) >>,
        FN = << fn(after) >> и TN = << tn(after) >>.
  specificity:
    value: specificity(after)
    prompt: {en: Specificity at the new threshold, ru: Специфичность при новом пороге}
    mistakes:
      wrong_direction:
        value: (clears + move.sign * well_between) / (clears + alarms)
        hint: *direction
  precision:
    prompt: {en: "What happens to precision?", ru: "Что произойдёт с точностью (precision)?"}
    options:
      - text: {en: It rises, ru: Вырастет}
        right: precision(after) > precision(before)
      - text: {en: It falls, ru: Снизится}
        right: precision(after) < precision(before)
    explain:
      en: Precision usually moves the same way as the threshold, but not always. It depends on who lies in between.
      ru: Обычно точность (precision) меняется в ту же сторону, что и порог, но не всегда. Всё зависит от того, кто оказался между порогами.
