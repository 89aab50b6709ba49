# Every kind of question, on fixed data, with words that each platform could take for its own syntax.
title: {en: Every kind, ru: Все виды/вопросы}
exercises:
  - rates.yml
  - ranking.yml
  - pick: 2
    of: [{use: cell.yml, id: one}, {use: cell.yml, id: two}, {use: cell.yml, id: three}]
