# yaml-language-server: $schema=exercise.schema.json
# Задача. Её id — имя этого файла. Все ключи описаны в docs/spec-reference.md.

title: Спам-фильтр          # любой текст можно дать на двух языках: {en: ..., ru: ...}

# Данные, свои у каждого студента. 20..90 — целое число от 20 до 90. Дроби пишутся с точкой.
given:
  model:
    confusion: {tp: 20..90, fp: 2..40, fn: 2..40, tn: 100..300}
  beta: {one_of: [0.5, 2]}

# Если условие нарушено, данные выбираются заново.
require:
  - accuracy(model) > 0.7

# Текст задачи: Markdown, $LaTeX$ и << значения >> из данных.
text: |
  Фильтр проверил << total(model) | письмо, письма, писем >>. Положительный класс — спам.
  << model >>

# Вопросы в виде «id: значение». Если нет prompt, вопросом служит название метрики.
ask:
  precision: precision(model)
  recall: recall(model)
  f1:
    value: f1(model)
    points: 2
    traps: [arithmetic_mean]    # в любом варианте эта ошибка даёт неверный ответ
  f_beta:
    value: f_beta(model, beta)
    prompt: F-мера при $\beta = << beta >>$
    places: 3
  commoner_error:
    prompt: Какую ошибку фильтр делает чаще?
    options:                    # перемешиваются; какой ответ верен, решают данные
      - text: Задерживает нужное письмо
        right: fp(model) > fn(model)
      - text: Пропускает спам
        right: fn(model) > fp(model)
