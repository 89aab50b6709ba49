title: {en: Along a curve of equal F, ru: Вдоль линии уровня F-меры}
topic: F-measure
level: advanced
given:
  p: 0.70..0.95 step 0.05
  r: 0.30..0.55 step 0.05
  new_p: 0.45..p - 0.15 step 0.05
  twice_product: 2 * p * r
  old_f1: twice_product / (p + r)
  f1_times_p: old_f1 * new_p
require:
  - new_p != r
  - needed_recall <= 0.95
text:
  en: |
    A model that finds duplicate listings has precision << p >> and recall << r >>. A new version
    flags more listings, and its precision is only << new_p >>.
  ru: |
    У модели, которая ищет дубликаты объявлений, точность (precision) равна << p >>, а полнота (recall) — << r >>.
    Новая версия отмечает больше объявлений, и её точность (precision) — всего << new_p >>.
ask:
  f1:
    value: old_f1
    prompt: {en: F1 of the old version, ru: F1-мера старой версии}
    traps: [arithmetic_mean]
    mistakes:
      arithmetic_mean:
        value: (p + r) / 2
        hint: &harmonic
          en: F1 is the harmonic mean of precision and recall, not the arithmetic one.
          ru: F1-мера — среднее гармоническое точности (precision) и полноты (recall), а не арифметическое.
      factor_two_lost:
        value: p * r / (p + r)
        hint:
          en: A factor is missing. When precision and recall are equal, F1 must equal them too.
          ru: Потерян множитель. Если точность (precision) и полнота (recall) равны, F1 должна с ними совпасть.
  needed_recall:
    value: f1_times_p / (2 * new_p - f1)
    prompt:
      en: What recall must the new version have for its F1 to be the same?
      ru: Какая полнота (recall) нужна новой версии, чтобы F1-мера осталась прежней?
    traps: [arithmetic_mean]
    mistakes:
      arithmetic_mean:
        value: p + r - new_p
        hint: *harmonic
    explain:
      en: "Solve $F_1 = 2PR/(P + R)$ for recall: $R = F_1 P/(2P - F_1)$. More recall makes up for less precision."
      ru: "Выразим полноту из $F_1 = 2PR/(P + R)$: $R = F_1 P/(2P - F_1)$. Её рост возмещает потерю точности (precision)."
  least_precision:
    value: f1 / (2 - f1)
    prompt:
      en: What is the lowest precision at which any model could reach this F1?
      ru: При какой наименьшей точности (precision) вообще можно получить такую F1-меру?
    explain:
      en: The curve of equal F ends where recall is 1. There $F_1 = 2P/(P + 1)$, so $P = F_1/(2 - F_1)$.
      ru: Линия уровня кончается там, где полнота равна 1. В этой точке $F_1 = 2P/(P + 1)$, откуда $P = F_1/(2 - F_1)$.
